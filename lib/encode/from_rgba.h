/* From RGBA to an encoder's pixel format. swscale does the common case. The rest is ours, because
 * swscale 6 takes no float RGBA, misses white from 16 bits, and has no dither that we can place. */
#pragma once

#include "base/picture.h"
#include "encode/setup.h"

typedef struct {
    enum AVColorSpace matrix;
    enum AVColorRange range;
    enum AVColorPrimaries primaries;
    enum AVColorTransferCharacteristic transfer;
    enum AVChromaLocation siting;
} ColourTags;

/* What the converted pixels mean. */
ColourTags colour_tags(const EncoderSetup *setup);
bool can_convert_to(enum AVPixelFormat pixels);

typedef struct Converter Converter;

/* The setup must outlast the converter. */
Converter *converter_open(Log *log, const EncoderSetup *setup);
/* The frame lasts until the next call. The picture's edge is repeated to fill any padding. */
AVFrame *convert(Converter *converter, const Picture *picture);
/* Accepts NULL. */
void converter_close(Converter *converter);
