#include "decode/to_rgba.h"

#include "base/text.h"
#include "decode/faults.h"
#include "decode/versions.h"

#include <libavutil/pixdesc.h>
#include <math.h>

/* Each row passes through four rows of floats, one for each channel. */
typedef struct {
    const AVFrame *frame;
    const AVPixFmtDescriptor *format;
    float *channels[4];
    uint32_t *codes;
} RowReader;

static bool has_flag(const RowReader *reader, uint64_t flag) {
    return reader->format->flags & flag;
}

static float float_from_half(uint32_t half) {
    const int exponent = (int)(half >> 10 & 31), fraction = (int)(half & 1023);
    float value = fraction ? NAN : INFINITY;
    if (exponent < 31)
        value = ldexpf((float)(exponent ? 1024 + fraction : fraction), MAX(exponent, 1) - 25);
    return half >> 15 ? -value : value;
}

/* A row of one component, as its code values. */
static void read_codes(const RowReader *reader, int component, int y, int count, float *out) {
    const AVFrame *frame = reader->frame;
    const AVComponentDescriptor *layout = &reader->format->comp[component];
    if (layout->depth == 8 && !layout->shift) {
        const uint8_t *in = frame->data[layout->plane] +
                            (ptrdiff_t)frame->linesize[layout->plane] * y + layout->offset;
        const ptrdiff_t step = layout->step;
        for (int x = 0; x < count; x++) out[x] = in[x * step];
        return;
    }
    const uint8_t *planes[4] = {frame->data[0], frame->data[1], frame->data[2], frame->data[3]};
    uint32_t *codes = reader->codes;
    av_read_image_line2(codes, planes, frame->linesize, reader->format, 0, y, component, count, 0,
                        sizeof *codes);
    if (!has_flag(reader, AV_PIX_FMT_FLAG_FLOAT))
        for (int x = 0; x < count; x++) out[x] = (float)codes[x];
    else if (layout->depth == 16)
        for (int x = 0; x < count; x++) out[x] = float_from_half(codes[x]);
    else
        memcpy(out, codes, sizeof *out * (size_t)count);
}

/* A row of a component whose codes run from black to white. */
static void read_full_range(const RowReader *reader, int component, int y, float *out) {
    const int width = reader->frame->width;
    read_codes(reader, component, y, width, out);
    if (has_flag(reader, AV_PIX_FMT_FLAG_FLOAT)) return;
    const float scale = 1 / (ldexpf(1, reader->format->comp[component].depth) - 1);
    for (int x = 0; x < width; x++) out[x] *= scale;
}

static void read_paletted(const RowReader *reader, int y) {
    static const int shifts[4] = {16, 8, 0, 24};
    const AVFrame *frame = reader->frame;
    const uint8_t *indices = frame->data[0] + (ptrdiff_t)frame->linesize[0] * y;
    for (int x = 0; x < frame->width; x++) {
        uint32_t colour = 0;
        memcpy(&colour, frame->data[1] + sizeof colour * indices[x], sizeof colour);
        for (int c = 0; c < 4; c++)
            reader->channels[c][x] = (float)(colour >> shifts[c] & 255) / 255;
    }
}

static void read_grey(const RowReader *reader, int y) {
    const int width = reader->frame->width;
    float *grey = reader->channels[0];
    read_full_range(reader, 0, y, grey);
    if (reader->frame->format == AV_PIX_FMT_MONOWHITE)
        for (int x = 0; x < width; x++) grey[x] = 1 - grey[x];
    for (int c = 1; c < 3; c++) memcpy(reader->channels[c], grey, sizeof *grey * (size_t)width);
}

static void read_row(const RowReader *reader, int y) {
    const int components = reader->format->nb_components;
    if (has_flag(reader, AV_PIX_FMT_FLAG_PAL)) {
        read_paletted(reader, y);
        return;
    }
    if (components < 3)
        read_grey(reader, y);
    else
        for (int c = 0; c < 3; c++) read_full_range(reader, c, y, reader->channels[c]);
    if (has_flag(reader, AV_PIX_FMT_FLAG_ALPHA))
        read_full_range(reader, components - 1, y, reader->channels[3]);
}

static int quantise(float value, int most) {
    const int code = (int)(value * (float)most + 0.5f);
    return CLAMP(code, 0, most);
}

static void write_row(const RowReader *reader, const Picture *picture, int y) {
    const int width = picture->width;
    const float *in[4] = {reader->channels[0], reader->channels[1], reader->channels[2],
                          reader->channels[3]};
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

/* Only the alpha of such a row comes from the reader. */
static void write_recoloured_row(const RowReader *reader, const Planes *rgb, const Picture *picture,
                                 int y) {
    const int width = picture->width;
    const float *alpha = reader->channels[3];
    const bool has_alpha = has_flag(reader, AV_PIX_FMT_FLAG_ALPHA);
    if (has_alpha)
        read_full_range(reader, reader->format->nb_components - 1, y, reader->channels[3]);
    const void *in[3] = {plane_row(rgb, 0, y), plane_row(rgb, 1, y), plane_row(rgb, 2, y)};
    if (picture->type == PIXELS_U8) {
        uint8_t *restrict out = picture_row(picture, y);
        for (int x = 0; x < width; x++) {
            for (int c = 0; c < 3; c++) out[4 * x + c] = ((const uint8_t *)in[c])[x];
            out[4 * x + 3] = has_alpha ? (uint8_t)quantise(alpha[x], UINT8_MAX) : UINT8_MAX;
        }
    } else {
        uint16_t *restrict out = (uint16_t *)picture_row(picture, y);
        for (int x = 0; x < width; x++) {
            for (int c = 0; c < 3; c++) out[4 * x + c] = ((const uint16_t *)in[c])[x];
            out[4 * x + 3] = has_alpha ? (uint16_t)quantise(alpha[x], UINT16_MAX) : UINT16_MAX;
        }
    }
}

/* `rgb` is NULL if the frame's own values are wanted. */
static bool write_picture(Log *log, const AVFrame *frame, const Planes *rgb,
                          const Picture *picture) {
    const size_t row = (size_t)frame->width;
    float *rows = allocate(log, 5 * row, sizeof *rows);
    if (!rows) return false;
    const RowReader reader = {.frame = frame,
                              .format = av_pix_fmt_desc_get(frame->format),
                              .channels = {rows, rows + row, rows + 2 * row, rows + 3 * row},
                              .codes = (uint32_t *)(rows + 4 * row)};
    for (int x = 0; x < frame->width; x++) reader.channels[3][x] = 1;
    for (int y = 0; y < frame->height; y++) {
        if (rgb) {
            write_recoloured_row(&reader, rgb, picture, y);
        } else {
            read_row(&reader, y);
            write_row(&reader, picture, y);
        }
    }
    free(rows);
    return true;
}

/* The width on screen. One that changes is even, as H.264 wants it. Browsers show pictures and
 * animations as they are stored. */
static int64_t shown_width(const Decoder *decoder, const AVFrame *frame) {
    if (decoder->is_picture || word_in(decoder->file->iformat->name, "gif|apng"))
        return frame->width;
    const AVRational stated = decoder->stream->sample_aspect_ratio;
    const AVRational aspect = stated.num > 0 ? stated : frame->sample_aspect_ratio;
    if (aspect.num <= 0 || aspect.den <= 0) return frame->width;
    const double width = frame->width * av_q2d(aspect);
    return fabs(width - frame->width) < 1 ? frame->width : 2 * MAX(llround(width / 2), 1);
}

static const AVFrame *with_square_pixels(Painter *painter, const Decoder *decoder,
                                         const AVFrame *frame) {
    const int64_t width = shown_width(decoder, frame);
    if (!check_picture_size(decoder->log, decoder->path, width, frame->height)) return NULL;
    if (width == frame->width) return frame;
    char filters[128];
    snprintf(filters, sizeof filters,
             "scale=%d:ih:flags=bicubic+accurate_rnd+bitexact+full_chroma_int+full_chroma_inp%s",
             (int)width, frame->format == AV_PIX_FMT_PAL8 ? ",format=rgba" : "");
    int code = chain_prepare(&painter->stretch, filters, frame);
    if (code >= 0) code = chain_run(&painter->stretch, frame);
    if (code >= 0) return painter->stretch.last;
    fail_filtering(decoder->log, decoder->path, "stretch", code);
    return NULL;
}

bool paint_frame(Painter *painter, const Decoder *decoder, const AVFrame *frame, Canvas *canvas) {
    Log *log = decoder->log;
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    if (!is_convertible(format))
        return fail(log, SV_INPUT, "%s has %s pixels, which are neither RGB nor YUV; convert it",
                    decoder->path, format ? format->name : "unknown");
    const PixelType type = format->flags & AV_PIX_FMT_FLAG_FLOAT ? PIXELS_F32
                           : format->comp[0].depth > 8           ? PIXELS_U16
                                                                 : PIXELS_U8;
    frame = with_square_pixels(painter, decoder, frame);
    if (!frame || !canvas_prepare(log, canvas, frame->width, frame->height, type)) return false;
    canvas->orientation = orientation_of(decoder->stream, frame);
    if (!needs_recolouring(decoder, frame))
        return write_picture(log, frame, NULL, &canvas->picture);
    const Planes *rgb =
        colours_convert(&painter->colours, decoder, frame, type == PIXELS_U8 ? 8 : 16);
    return rgb && write_picture(log, frame, rgb, &canvas->picture);
}

void painter_close(Painter *painter) {
    chain_close(&painter->stretch);
    colours_close(&painter->colours);
}
