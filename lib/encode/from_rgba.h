/* From RGBA to an encoder's pixel format. It is ours, because swscale 6 is slow when it is
 * accurate, takes no float RGBA, misses white from 16 bits, and has no dither that we can place. */
#pragma once

#include "base/picture.h"
#include "encode/setup.h"

/* The tags for a setup's codec, pixel format and transfer, where nothing calls for others. */
ColourTags usual_tags(const EncoderSetup *setup);
/* Whether pixels of this format can be made with the tags' matrix and range. */
bool can_convert_as(enum AVPixelFormat pixels, ColourTags tags);
bool can_convert_to(enum AVPixelFormat pixels);

typedef struct Converter Converter;

/* The setup must outlast the converter. */
Converter *converter_open(Log *log, const EncoderSetup *setup);
/* The frame lasts until the next call. The picture's edge is repeated to fill any padding. */
AVFrame *convert(Converter *converter, const Picture *picture);
/* Accepts NULL. */
void converter_close(Converter *converter);
