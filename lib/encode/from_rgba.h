/* From RGBA to an encoder's pixel format. swscale does the common case. The rest is ours, because
 * swscale 6 takes no float RGBA, misses white from 16 bits, and has no dither that we can place. */
#pragma once

#include "output/plan.h"

typedef struct {
    enum AVColorSpace matrix;
    enum AVColorRange range;
    enum AVColorPrimaries primaries;
    enum AVColorTransferCharacteristic transfer;
    enum AVChromaLocation siting;
} ColourTags;

/* What the converted pixels mean. */
ColourTags colour_tags(const EncoderSetup *encoding);
bool can_convert_to(enum AVPixelFormat pixels);

typedef struct Converter Converter;

Converter *converter_open(Log *log, const EncoderSetup *encoding, bool dither);
/* The frame lasts until the next call. A picture smaller than the encoding has its edge repeated.
 */
AVFrame *convert(Converter *converter, const Picture *picture);
/* Accepts NULL. */
void converter_close(Converter *converter);

/* The common case: 8-bit RGBA of even size to BT.709 yuv420p, with chroma sited left. It may read
 * up to READ_AHEAD bytes past the end of a row. */
enum { READ_AHEAD = 64 };
struct SwsContext *yuv420_open(int width, int height);
bool yuv420_convert(struct SwsContext *scaler, const Picture *picture, AVFrame *frame);
void yuv420_close(struct SwsContext *scaler);
