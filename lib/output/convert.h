/* From RGBA to an encoder's pixel format. We do this ourselves because swscale is slower at equal
 * accuracy, misses white from 16-bit input, and gives different bytes in different versions. */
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
ColourTags colour_tags(const Encoding *encoding);
bool can_convert_to(enum AVPixelFormat pixels);

typedef struct Converter Converter;

Converter *converter_open(Log *log, const Encoding *encoding, bool dither);
/* The frame lasts until the next call. A picture smaller than the encoding has its edge repeated.
 */
AVFrame *convert(Converter *converter, const Picture *picture);
/* Accepts NULL. */
void converter_close(Converter *converter);

/* The common case, fast: 8-bit RGBA of even size to BT.709 yuv420p with chroma sited left. */
void convert_to_yuv420(const Picture *picture, AVFrame *frame);
