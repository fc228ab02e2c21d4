#include "decode/to_rgba.h"

#include "decode/faults.h"
#include "decode/versions.h"

#include <libavutil/pixdesc.h>
#include <math.h>

/* Each row passes through four rows of floats, one for each channel. */
typedef struct {
    const AVFrame *frame;
    const AVPixFmtDescriptor *format;
    const Decoder *decoder;
    float *channels[4], *above, *below;
    uint32_t *codes;
} Converter;

static bool has_flag(const Converter *converter, uint64_t flag) {
    return converter->format->flags & flag;
}

static float float_from_half(uint32_t half) {
    const int exponent = (int)(half >> 10 & 31), fraction = (int)(half & 1023);
    float value = fraction ? NAN : INFINITY;
    if (exponent < 31)
        value = ldexpf((float)(exponent ? 1024 + fraction : fraction), MAX(exponent, 1) - 25);
    return half >> 15 ? -value : value;
}

/* A row of one component, as its code values. */
static void read_codes(const Converter *converter, int component, int y, int count, float *out) {
    const AVFrame *frame = converter->frame;
    const AVComponentDescriptor *layout = &converter->format->comp[component];
    if (layout->depth == 8 && !layout->shift) {
        const uint8_t *in = frame->data[layout->plane] +
                            (ptrdiff_t)frame->linesize[layout->plane] * y + layout->offset;
        const ptrdiff_t step = layout->step;
        for (int x = 0; x < count; x++) out[x] = in[x * step];
        return;
    }
    const uint8_t *planes[4] = {frame->data[0], frame->data[1], frame->data[2], frame->data[3]};
    uint32_t *codes = converter->codes;
    av_read_image_line2(codes, planes, frame->linesize, converter->format, 0, y, component, count,
                        0, sizeof *codes);
    if (!has_flag(converter, AV_PIX_FMT_FLAG_FLOAT))
        for (int x = 0; x < count; x++) out[x] = (float)codes[x];
    else if (layout->depth == 16)
        for (int x = 0; x < count; x++) out[x] = float_from_half(codes[x]);
    else
        memcpy(out, codes, sizeof *out * (size_t)count);
}

/* A row of a component whose codes run from black to white. */
static void read_full_range(const Converter *converter, int component, int y, float *out) {
    const int width = converter->frame->width;
    read_codes(converter, component, y, width, out);
    if (has_flag(converter, AV_PIX_FMT_FLAG_FLOAT)) return;
    const float scale = 1 / (ldexpf(1, converter->format->comp[component].depth) - 1);
    for (int x = 0; x < width; x++) out[x] *= scale;
}

static void read_paletted(const Converter *converter, int y) {
    static const int shifts[4] = {16, 8, 0, 24};
    const AVFrame *frame = converter->frame;
    const uint8_t *indices = frame->data[0] + (ptrdiff_t)frame->linesize[0] * y;
    for (int x = 0; x < frame->width; x++) {
        uint32_t colour = 0;
        memcpy(&colour, frame->data[1] + sizeof colour * indices[x], sizeof colour);
        for (int c = 0; c < 4; c++)
            converter->channels[c][x] = (float)(colour >> shifts[c] & 255) / 255;
    }
}

static void read_grey(const Converter *converter, int y) {
    const int width = converter->frame->width;
    float *grey = converter->channels[0];
    read_full_range(converter, 0, y, grey);
    if (converter->frame->format == AV_PIX_FMT_MONOWHITE)
        for (int x = 0; x < width; x++) grey[x] = 1 - grey[x];
    for (int c = 1; c < 3; c++) memcpy(converter->channels[c], grey, sizeof *grey * (size_t)width);
}

/* ---- Luma and chroma ---- */

/* Where pixel `index` lies among chroma samples that are each shared by 2^`shift` pixels. */
static float chroma_position(int index, int shift, bool centred) {
    const float share = (float)(1 << shift);
    return ((float)index - (centred ? (share - 1) / 2 : 0)) / share;
}

/* A row of chroma codes at full size, interpolated from where the file says that they lie. */
static void read_chroma(const Converter *converter, int component, int y, float *out) {
    const AVFrame *frame = converter->frame;
    const int across = converter->format->log2_chroma_w, down = converter->format->log2_chroma_h;
    const int columns = ((frame->width - 1) >> across) + 1, last_row = (frame->height - 1) >> down;
    enum AVChromaLocation site = frame->chroma_location;
    if (site == AVCHROMA_LOC_UNSPECIFIED)
        site = converter->decoder->is_picture ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_LEFT;

    const float row =
        MAX(0, chroma_position(y, down, site != AVCHROMA_LOC_TOPLEFT && site != AVCHROMA_LOC_TOP));
    const float lower = row - floorf(row);
    float *mixed = converter->above + 1; /* with room to repeat each end */
    read_codes(converter, component, (int)row, columns, mixed);
    if (lower > 0) {
        const float *below = converter->below;
        read_codes(converter, component, MIN((int)row + 1, last_row), columns, converter->below);
        for (int x = 0; x < columns; x++) mixed[x] += (below[x] - mixed[x]) * lower;
    }
    mixed[-1] = mixed[0];
    mixed[columns] = mixed[columns - 1];

    const bool centred = site == AVCHROMA_LOC_CENTER || site == AVCHROMA_LOC_TOP;
    for (int phase = 0; phase < 1 << across; phase++) {
        const float column = chroma_position(phase, across, centred);
        const float right = column - floorf(column), *left = column < 0 ? mixed - 1 : mixed;
        for (int x = phase; x < frame->width; x += 1 << across, left++)
            out[x] = left[0] + (left[1] - left[0]) * right;
    }
}

typedef struct {
    float red, blue;
} LumaWeights;

static LumaWeights luma_weights(const Converter *converter) {
    const LumaWeights bt601 = {0.299f, 0.114f}, bt709 = {0.2126f, 0.0722f};
    const AVFrame *frame = converter->frame;
    switch (frame->colorspace) {
    case AVCOL_SPC_BT709: return bt709;
    case AVCOL_SPC_BT470BG:
    case AVCOL_SPC_SMPTE170M: return bt601;
    case AVCOL_SPC_FCC: return (LumaWeights){0.30f, 0.11f};
    case AVCOL_SPC_SMPTE240M: return (LumaWeights){0.212f, 0.087f};
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL: return (LumaWeights){0.2627f, 0.0593f};
    default: break;
    }
    /* Players take untagged video by its size. Y4M has no tag, and ours are all BT.709. */
    if (converter->decoder->is_picture) return bt601;
    if (same(converter->decoder->file->iformat->name, "yuv4mpegpipe")) return bt709;
    return frame->width >= 1280 || frame->height > 576 ? bt709 : bt601;
}

static void read_luma_and_chroma(const Converter *converter, int y) {
    const int width = converter->frame->width, depth = converter->format->comp[0].depth;
    float *restrict red = converter->channels[0], *restrict green = converter->channels[1];
    float *restrict blue = converter->channels[2];
    read_codes(converter, 0, y, width, green);
    read_chroma(converter, 1, y, blue);
    read_chroma(converter, 2, y, red);

    const bool full = converter->frame->color_range == AVCOL_RANGE_JPEG ||
                      starts_with(converter->format->name, "yuvj");
    const float unit = ldexpf(1, depth - 8), black = full ? 0 : 16 * unit, grey = 128 * unit;
    const float luma_scale = 1 / (full ? 256 * unit - 1 : 219 * unit);
    const float chroma_scale = 1 / (full ? 256 * unit - 1 : 224 * unit);
    const LumaWeights weights = luma_weights(converter);
    const float red_scale = 2 * (1 - weights.red) * chroma_scale;
    const float blue_scale = 2 * (1 - weights.blue) * chroma_scale;
    const float green_scale = 1 / (1 - weights.red - weights.blue);
    for (int x = 0; x < width; x++) {
        const float luma = (green[x] - black) * luma_scale;
        const float more_red = (red[x] - grey) * red_scale;
        const float more_blue = (blue[x] - grey) * blue_scale;
        red[x] = luma + more_red;
        green[x] = luma - (more_red * weights.red + more_blue * weights.blue) * green_scale;
        blue[x] = luma + more_blue;
    }
}

/* ---- Whole frames ---- */

static void read_row(const Converter *converter, int y) {
    const int components = converter->format->nb_components;
    if (has_flag(converter, AV_PIX_FMT_FLAG_PAL)) {
        read_paletted(converter, y);
        return;
    }
    if (components < 3)
        read_grey(converter, y);
    else if (has_flag(converter, AV_PIX_FMT_FLAG_RGB))
        for (int c = 0; c < 3; c++) read_full_range(converter, c, y, converter->channels[c]);
    else
        read_luma_and_chroma(converter, y);
    if (has_flag(converter, AV_PIX_FMT_FLAG_ALPHA))
        read_full_range(converter, components - 1, y, converter->channels[3]);
}

static int quantise(float value, int most) {
    const int code = (int)(value * (float)most + 0.5f);
    return CLAMP(code, 0, most);
}

static void write_row(const Converter *converter, const Picture *picture, int y) {
    const int width = picture->width;
    const float *in[4] = {converter->channels[0], converter->channels[1], converter->channels[2],
                          converter->channels[3]};
    void *row = picture_row(picture, y);
    if (picture->type == PIXELS_U8) {
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 4; c++)
                ((uint8_t *)row)[4 * x + c] = (uint8_t)quantise(in[c][x], UINT8_MAX);
    } else if (picture->type == PIXELS_U16) {
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 4; c++)
                ((uint16_t *)row)[4 * x + c] = (uint16_t)quantise(in[c][x], UINT16_MAX);
    } else {
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 4; c++) ((float *)row)[4 * x + c] = in[c][x];
    }
}

static Orientation orientation_of(const AVStream *stream, const AVFrame *frame) {
    const AVFrameSideData *own = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    const uint8_t *matrix = own ? own->data : stream_display_matrix(stream);
    if (matrix) return orientation_from_matrix(matrix);
    const AVDictionaryEntry *tag = av_dict_get(frame->metadata, "Orientation", NULL, 0);
    return orientation_from_tag(tag ? strtol(tag->value, NULL, 10) : 1);
}

static bool is_convertible(const AVPixFmtDescriptor *format) {
    return format && !(format->flags & (AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_HWACCEL)) &&
           !starts_with(format->name, "xyz");
}

bool convert_frame(const Decoder *decoder, const AVFrame *frame, Canvas *canvas) {
    Log *log = decoder->log;
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    if (!is_convertible(format))
        return fail(log, SV_INPUT, "%s has %s pixels, which are neither RGB nor YUV; convert it",
                    decoder->path, format ? format->name : "unknown");
    const PixelType type = format->flags & AV_PIX_FMT_FLAG_FLOAT ? PIXELS_F32
                           : format->comp[0].depth > 8           ? PIXELS_U16
                                                                 : PIXELS_U8;
    if (!check_picture_size(log, decoder->path, frame->width, frame->height) ||
        !canvas_prepare(log, canvas, frame->width, frame->height, type))
        return false;
    canvas->orientation = orientation_of(decoder->stream, frame);

    const size_t row = (size_t)frame->width + 2;
    float *rows = allocate(log, 7 * row, sizeof *rows);
    if (!rows) return false;
    const Converter converter = {.frame = frame,
                                 .format = format,
                                 .decoder = decoder,
                                 .channels = {rows, rows + row, rows + 2 * row, rows + 3 * row},
                                 .above = rows + 4 * row,
                                 .below = rows + 5 * row,
                                 .codes = (uint32_t *)(rows + 6 * row)};
    for (int x = 0; x < frame->width; x++) converter.channels[3][x] = 1;
    for (int y = 0; y < frame->height; y++) {
        read_row(&converter, y);
        write_row(&converter, &canvas->picture, y);
    }
    free(rows);
    return true;
}
