#include "encode/from_rgba.h"

#include "encode/libav.h"
#include "encode/pixels.h"
#include "encode/transfer.h"
#include "encode/yuv420.h"

#include <libavutil/csp.h>

/* One component of the pixel format, as a weighted sum of R, G, B and A. */
typedef struct {
    AVComponentDescriptor place;
    float weights[4], bias;
    bool is_chroma;
} Component;

struct Converter {
    Log *log;
    const EncoderSetup *setup;
    const AVPixFmtDescriptor *layout;
    ColourTags tags;
    Component components[4];
    AVFrame *frame;
    TransferState transfer;
    float *rgba;     /* a row */
    float *values;   /* one component of a row, with a spare place at each end */
    float *above[4]; /* for subsampled chroma, the values of the row before */
    uint8_t *bled;   /* a picture, then a byte a pixel */
};

static bool is_rgb(const AVPixFmtDescriptor *layout) {
    return layout->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL);
}

ColourTags usual_tags(const EncoderSetup *setup) {
    static const enum AVColorTransferCharacteristic transfers[] = {
        [TRANSFER_UNSET] = AVCOL_TRC_IEC61966_2_1, [TRANSFER_SRGB] = AVCOL_TRC_IEC61966_2_1,
        [TRANSFER_BT709] = AVCOL_TRC_BT709,        [TRANSFER_LINEAR] = AVCOL_TRC_LINEAR,
        [TRANSFER_PQ] = AVCOL_TRC_SMPTE2084,       [TRANSFER_HLG] = AVCOL_TRC_ARIB_STD_B67};
    const bool hdr = is_hdr(setup->transfer);
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(setup->pixels);
    /* JPEG has no tags: every reader takes it as full-range BT.601 with centred chroma. */
    const bool jpeg = setup->codec->id == AV_CODEC_ID_MJPEG;
    const bool full =
        jpeg || is_rgb(layout) || layout->nb_components < 3 || starts_with(layout->name, "yuvj");
    return (ColourTags){.matrix = is_rgb(layout) ? AVCOL_SPC_RGB
                                  : jpeg         ? AVCOL_SPC_BT470BG
                                  : hdr          ? AVCOL_SPC_BT2020_NCL
                                                 : AVCOL_SPC_BT709,
                        .range = full ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG,
                        .primaries = hdr ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709,
                        .transfer = transfers[setup->transfer],
                        .siting = !layout->log2_chroma_w ? AVCHROMA_LOC_UNSPECIFIED
                                  : jpeg                 ? AVCHROMA_LOC_CENTER
                                                         : AVCHROMA_LOC_LEFT};
}

bool can_convert_as(enum AVPixelFormat pixels, ColourTags tags) {
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels);
    if (is_rgb(layout)) return tags.matrix == AVCOL_SPC_RGB && tags.range == AVCOL_RANGE_JPEG;
    return av_csp_luma_coeffs_from_avcsp(tags.matrix) && tags.matrix != AVCOL_SPC_RGB &&
           tags.matrix != AVCOL_SPC_YCGCO && tags.matrix != AVCOL_SPC_BT2020_CL;
}

bool can_convert_to(enum AVPixelFormat pixels) {
    if (pixels == AV_PIX_FMT_GBRPF32 || pixels == AV_PIX_FMT_GBRAPF32) return true;
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(pixels);
    const uint64_t plain =
        AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_ALPHA;
    if (layout->flags & ~plain || layout->log2_chroma_w > 1 ||
        layout->log2_chroma_h > layout->log2_chroma_w || starts_with(layout->name, "xyz"))
        return false;
    /* Each component must have one or two whole bytes to itself. */
    for (int i = 0; i < layout->nb_components; i++) {
        const AVComponentDescriptor *place = &layout->comp[i];
        if (place->depth < 8 || place->depth != layout->comp[0].depth ||
            place->shift != layout->comp[0].shift || place->depth + place->shift > 16)
            return false;
    }
    return true;
}

static Component describe_component(const Converter *converter, int index) {
    const AVPixFmtDescriptor *layout = converter->layout;
    Component component = {.place = layout->comp[index]};
    const int depth = MIN(component.place.depth, 16);
    const float top = (float)((1 << depth) - 1), step = (float)(1 << (depth - 8));
    const bool is_alpha =
        layout->flags & AV_PIX_FMT_FLAG_ALPHA && index == layout->nb_components - 1;
    if (is_alpha || is_rgb(layout)) {
        component.weights[is_alpha ? 3 : index] = top;
        return component;
    }
    const bool full = converter->tags.range == AVCOL_RANGE_JPEG;
    const AVLumaCoefficients *weights = av_csp_luma_coeffs_from_avcsp(converter->tags.matrix);
    const float red = (float)av_q2d(weights->cr), blue = (float)av_q2d(weights->cb);
    const float luma[3] = {red, 1 - red - blue, blue};
    if (index == 0) {
        for (int i = 0; i < 3; i++) component.weights[i] = luma[i] * (full ? top : 219 * step);
        component.bias = full ? 0 : 16 * step;
        return component;
    }
    const int primary = index == 1 ? 2 : 0;
    const float scale = (full ? top : 224 * step) / (2 * (1 - luma[primary]));
    for (int i = 0; i < 3; i++) component.weights[i] = ((float)(i == primary) - luma[i]) * scale;
    component.bias = 128 * step;
    component.is_chroma = true;
    return component;
}

Converter *converter_open(Log *log, const EncoderSetup *setup) {
    Converter *converter = allocate(log, 1, sizeof *converter);
    if (!converter) return NULL;
    *converter = (Converter){.log = log,
                             .setup = setup,
                             .layout = av_pix_fmt_desc_get(setup->pixels),
                             .tags = setup->tags,
                             .frame = av_frame_alloc()};
    const size_t width = (size_t)setup->width;
    converter->rgba = allocate(log, 4 * width + (width + 2) + 4 * width, sizeof(float));
    if (!converter->rgba || !converter->frame) {
        fail_memory(log);
        converter_close(converter);
        return NULL;
    }
    converter->values = converter->rgba + 4 * width + 1;
    for (int i = 0; i < converter->layout->nb_components; i++) {
        converter->components[i] = describe_component(converter, i);
        converter->above[i] = converter->values + width + 1 + (size_t)i * width;
    }
    return converter;
}

void converter_close(Converter *converter) {
    if (!converter) return;
    av_frame_free(&converter->frame);
    transfer_close(&converter->transfer);
    free(converter->rgba);
    free(converter->bled);
    free(converter);
}

/* An encoder may still hold the last frame's pixels. */
static bool renew_frame(Converter *converter) {
    AVFrame *frame = converter->frame;
    if (av_frame_is_writable(frame)) return true;
    av_frame_unref(frame);
    frame->format = converter->setup->pixels;
    frame->width = converter->setup->width;
    frame->height = converter->setup->height;
    frame->sample_aspect_ratio = (AVRational){1, 1};
    frame->colorspace = converter->tags.matrix;
    frame->color_range = converter->tags.range;
    frame->color_primaries = converter->tags.primaries;
    frame->color_trc = converter->tags.transfer;
    frame->chroma_location = converter->tags.siting;
    /* Some formats have bytes that belong to no component. */
    return frame_get_zeroed_buffer(frame) >= 0 || fail_memory(converter->log);
}

static uint8_t *frame_row(const AVFrame *frame, const AVComponentDescriptor *place, int y) {
    return frame->data[place->plane] + (ptrdiff_t)frame->linesize[place->plane] * y + place->offset;
}

static void store_row(const Converter *converter, const Component *component, int y, int count) {
    const AVComponentDescriptor place = component->place;
    const float *values = converter->values;
    const bool dither = converter->setup->dither,
               big_endian = converter->layout->flags & AV_PIX_FMT_FLAG_BE;
    const int top = (1 << place.depth) - 1;
    uint8_t *out = frame_row(converter->frame, &place, y);
    for (int x = 0; x < count; x++, out += place.step) {
        const int rounded = (int)(values[x] + rounding_at(dither, x, y));
        const int level = MIN(rounded, top) << place.shift;
        if (place.depth == 8) {
            *out = (uint8_t)level;
        } else {
            out[big_endian] = (uint8_t)level;
            out[!big_endian] = (uint8_t)(level >> 8);
        }
    }
}

static void weigh_row(const Converter *converter, const Component *component) {
    const Component c = *component;
    const float *restrict rgba = converter->rgba;
    float *restrict values = converter->values;
    for (int x = 0, width = converter->setup->width; x < width; x++, rgba += 4)
        values[x] = c.bias + c.weights[0] * rgba[0] + c.weights[1] * rgba[1] +
                    c.weights[2] * rgba[2] + c.weights[3] * rgba[3];
}

static void halve_row(float *values, int width, bool centred) {
    values[-1] = values[0];
    values[width] = values[width - 1];
    for (int x = 0; x < width; x += 2)
        values[x / 2] = centred ? (values[x] + values[x + 1]) / 2
                                : (values[x - 1] + 2 * values[x] + values[x + 1]) / 4;
}

static void convert_component(Converter *converter, int index, int y) {
    const Component *component = &converter->components[index];
    const AVPixFmtDescriptor *layout = converter->layout;
    float *values = converter->values, *above = converter->above[index];
    int count = converter->setup->width;
    weigh_row(converter, component);
    if (component->is_chroma && layout->log2_chroma_w) {
        halve_row(values, count, converter->tags.siting == AVCHROMA_LOC_CENTER);
        count = (count + 1) / 2;
    }
    if (component->is_chroma && layout->log2_chroma_h) {
        if (y % 2 == 0) memcpy(above, values, sizeof *values * (size_t)count);
        if (y % 2 == 0 && y < converter->setup->height - 1) return;
        for (int x = 0; x < count; x++) values[x] = (values[x] + above[x]) / 2;
        y /= 2;
    }
    store_row(converter, component, y, count);
}

/* Fills `rgba` in the output's own transfer, from 0 to 1. */
static bool take_row(Converter *converter, const Picture *picture, int y) {
    float *rgba = converter->rgba;
    if (!transfer_changes_pixels(converter->tags)) {
        row_to_unit_floats(picture, y, rgba);
        return true;
    }
    memcpy(rgba, picture_row(picture, y), pixel_size(PIXELS_F32) * (size_t)picture->width);
    if (!transfer_row(converter->log, &converter->transfer, converter->tags, rgba, picture->width))
        return false;
    row_to_unit_floats(&(Picture){picture->width, 1, PIXELS_F32, (uint8_t *)rgba, 0}, 0, rgba);
    return true;
}

static bool convert_to_integers(Converter *converter, const Picture *picture) {
    float *rgba = converter->rgba;
    for (int y = 0; y < converter->setup->height; y++) {
        if (!take_row(converter, picture, MIN(y, picture->height - 1))) return false;
        for (int i = picture->width * 4; i < converter->setup->width * 4; i++)
            rgba[i] = rgba[i - 4];
        for (int i = 0; i < converter->layout->nb_components; i++)
            convert_component(converter, i, y);
    }
    return true;
}

static bool convert_to_floats(Converter *converter, const Picture *picture) {
    float *rgba = converter->rgba;
    for (int y = 0; y < picture->height; y++) {
        memcpy(rgba, picture_row(picture, y), pixel_size(PIXELS_F32) * (size_t)picture->width);
        if (transfer_changes_pixels(converter->tags) &&
            !transfer_row(converter->log, &converter->transfer, converter->tags, rgba,
                          picture->width))
            return false;
        for (int i = 0; i < converter->layout->nb_components; i++) {
            float *out = (float *)frame_row(converter->frame, &converter->layout->comp[i], y);
            for (int x = 0; x < picture->width; x++) out[x] = rgba[4 * x + i];
        }
    }
    return true;
}

/* Subsampling would mix the black of clear pixels into the edges of what is visible. */
static bool convert_with_bleed(Converter *converter, const Picture *picture) {
    const size_t pixels = (size_t)picture->width * (size_t)picture->height;
    const size_t size = pixel_size(picture->type);
    if (!converter->bled) converter->bled = allocate(converter->log, pixels, size + 1);
    if (!converter->bled) return false;
    const Picture bled =
        picture_bottom_up(converter->bled, picture->width, picture->height, picture->type);
    bleed_colour(picture, &bled, converter->bled + pixels * size);
    return convert_to_integers(converter, &bled);
}

static bool suits_fast_path(const Converter *converter, const Picture *picture) {
    return converter->setup->pixels == AV_PIX_FMT_YUV420P && picture->type == PIXELS_U8 &&
           converter->tags.matrix == AVCOL_SPC_BT709 && converter->tags.range == AVCOL_RANGE_MPEG &&
           converter->tags.siting == AVCHROMA_LOC_LEFT && picture->width % 2 == 0 &&
           picture->height % 2 == 0;
}

AVFrame *convert(Converter *converter, const Picture *picture) {
    const double start = clock_seconds();
    const AVPixFmtDescriptor *layout = converter->layout;
    if (!renew_frame(converter)) return NULL;
    bool ok = true;
    if (suits_fast_path(converter, picture))
        yuv420_convert(picture, converter->frame);
    else if (layout->flags & AV_PIX_FMT_FLAG_FLOAT)
        ok = convert_to_floats(converter, picture);
    else if (!(layout->flags & AV_PIX_FMT_FLAG_ALPHA) || is_rgb(layout))
        ok = convert_to_integers(converter, picture);
    else
        ok = convert_with_bleed(converter, picture);
    log_time(converter->log, STAGE_CONVERTING, start);
    return ok ? converter->frame : NULL;
}
