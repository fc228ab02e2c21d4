#include "decode/colours.h"

#include "decode/faults.h"

#include <libavutil/csp.h>
#include <libavutil/pixdesc.h>

static bool has_hdr_curve(ColourTags tags) {
    return tags.transfer == AVCOL_TRC_SMPTE2084 || tags.transfer == AVCOL_TRC_ARIB_STD_B67;
}

/* The primaries of standard definition are near enough to sRGB's that players leave them too. */
static bool has_wide_gamut(ColourTags tags) {
    return tags.primaries == AVCOL_PRI_BT2020 || tags.primaries == AVCOL_PRI_SMPTE431 ||
           tags.primaries == AVCOL_PRI_SMPTE432;
}

static bool is_yuv(const AVPixFmtDescriptor *format) {
    return format->nb_components >= 3 && !(format->flags & AV_PIX_FMT_FLAG_RGB);
}

/* Players take untagged video by its size. Y4M has no tag, and ours are all BT.709. */
static enum AVColorSpace guess_matrix(const Decoder *decoder, ColourTags tags) {
    if (has_hdr_curve(tags) || tags.primaries == AVCOL_PRI_BT2020) return AVCOL_SPC_BT2020_NCL;
    if (decoder->is_picture) return AVCOL_SPC_BT470BG;
    const bool is_large = decoder->codec->width >= 1280 || decoder->codec->height > 576;
    return is_large || same(decoder->file->iformat->name, "yuv4mpegpipe") ? AVCOL_SPC_BT709
                                                                          : AVCOL_SPC_BT470BG;
}

/* Encoders often call RGB limited when it is not, so players never believe that. */
static enum AVColorRange range_of(const AVPixFmtDescriptor *format, const AVFrame *frame) {
    if (format->flags & AV_PIX_FMT_FLAG_RGB || starts_with(format->name, "yuvj"))
        return AVCOL_RANGE_JPEG;
    if (frame->color_range != AVCOL_RANGE_UNSPECIFIED) return frame->color_range;
    return is_yuv(format) ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
}

ColourTags frame_tags(const Decoder *decoder, const AVFrame *frame) {
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    ColourTags tags = {frame->colorspace, range_of(format, frame), frame->color_primaries,
                       frame->color_trc, frame->chroma_location};
    if (!is_yuv(format))
        tags.matrix = AVCOL_SPC_RGB;
    else if (tags.matrix == AVCOL_SPC_RGB || tags.matrix == AVCOL_SPC_UNSPECIFIED ||
             tags.matrix == AVCOL_SPC_RESERVED)
        tags.matrix = guess_matrix(decoder, tags);
    if (tags.siting == AVCHROMA_LOC_UNSPECIFIED)
        tags.siting = decoder->is_picture ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_LEFT;
    return tags;
}

static bool changes_primaries(const Decoder *decoder, ColourTags tags) {
    return has_hdr_curve(tags) || (has_wide_gamut(tags) && !decoder->is_picture);
}

bool needs_recolouring(const Decoder *decoder, const AVFrame *frame) {
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    if (format->flags & (AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_FLOAT) || format->comp[0].depth < 8)
        return false;
    const ColourTags tags = frame_tags(decoder, frame);
    return is_yuv(format) || tags.range != AVCOL_RANGE_JPEG || changes_primaries(decoder, tags);
}

/* ---- From a frame to planes ---- */

static void unpack_row(const AVFrame *frame, int component, int y, int count, void *out) {
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    const AVComponentDescriptor place = format->comp[component];
    const uint8_t *in =
        frame->data[place.plane] + (ptrdiff_t)frame->linesize[place.plane] * y + place.offset;
    const bool is_native = !(format->flags & AV_PIX_FMT_FLAG_BE) == !AV_HAVE_BIGENDIAN;
    if (place.step == 1 || (place.depth > 8 && place.step == 2 && !place.shift && is_native)) {
        memcpy(out, in, (size_t)count * (size_t)place.step);
    } else if (place.depth == 8) {
        for (ptrdiff_t x = 0; x < count; x++) ((uint8_t *)out)[x] = in[x * place.step];
    } else {
        const uint8_t *data[4] = {frame->data[0], frame->data[1], frame->data[2], frame->data[3]};
        av_read_image_line(out, data, frame->linesize, format, 0, y, component, count, 0);
    }
}

/* Grey goes into all three planes. */
static bool unpack(Log *log, const AVFrame *frame, ColourTags tags, Planes *planes) {
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(frame->format);
    const int across = format->log2_chroma_w, down = format->log2_chroma_h;
    const PlanesShape shape = {FFALIGN(frame->width, 1 << across),
                               FFALIGN(frame->height, 1 << down),
                               format->comp[0].depth,
                               across,
                               down,
                               tags};
    if (!planes_prepare(log, planes, shape)) return false;
    for (int i = 0; i < 3; i++) {
        const int columns = i ? shape.width >> across : frame->width;
        const int rows = i ? shape.height >> down : frame->height;
        for (int y = 0; y < rows; y++)
            unpack_row(frame, format->nb_components < 3 ? 0 : i, y, columns,
                       plane_row(planes, i, y));
    }
    return true;
}

/* ---- Converting ---- */

/* Light up to half of diffuse white is left alone. The rest is compressed so that the most that the
 * curve can hold is white, which puts diffuse white at about 89% of sRGB's scale. Going by the
 * curve and not by a clip's own figures keeps a frame independent of the others. */
static int map_tones(Colours *colours, Planes *mapped) {
    static const int gbr_order[3] = {2, 0, 1};
    const Planes *light = &colours->light;
    AVFrame *frame = av_frame_alloc();
    if (!frame) return AVERROR(ENOMEM);
    frame->format = AV_PIX_FMT_GBRPF32;
    frame->width = light->shape.width;
    frame->height = light->shape.height;
    frame->color_trc = AVCOL_TRC_LINEAR;
    for (int i = 0; i < 3; i++) {
        frame->data[gbr_order[i]] = light->top[i];
        frame->linesize[gbr_order[i]] = light->stride[i];
    }
    char filter[64];
    snprintf(filter, sizeof filter, "tonemap=mobius:param=1/2:desat=0:peak=%d/%d",
             colours->stored.shape.tags.transfer == AVCOL_TRC_SMPTE2084 ? 10000 : 1000,
             DIFFUSE_WHITE);
    int code = chain_prepare(&colours->tone_map, filter, frame);
    if (code >= 0) code = chain_run(&colours->tone_map, frame);
    av_frame_free(&frame);
    *mapped = (Planes){.shape = light->shape};
    for (int i = 0; code >= 0 && i < 3; i++) {
        mapped->top[i] = colours->tone_map.last->data[gbr_order[i]];
        mapped->stride[i] = colours->tone_map.last->linesize[gbr_order[i]];
    }
    return code;
}

static int convert_hdr(Colours *colours, Log *log) {
    const PlanesShape shape =
        rgb_shape(colours->stored.shape, FLOAT_DEPTH, AVCOL_PRI_BT709, AVCOL_TRC_LINEAR);
    if (!planes_prepare(log, &colours->light, shape)) return AVERROR(ENOMEM);
    Planes mapped;
    int code = recolour(&colours->to_light, &colours->stored, &colours->light);
    if (code >= 0) code = map_tones(colours, &mapped);
    return code < 0 ? code : recolour(&colours->to_shown, &mapped, &colours->shown);
}

/* The tags that zimg is to go by. Other than HDR, values pass for sRGB whatever their curve, as
 * they do in browsers. Constant luminance alone is defined by way of the camera's curve. */
static ColourTags working_tags(ColourTags tags) {
    const bool is_constant =
        tags.matrix == AVCOL_SPC_BT2020_CL || tags.matrix == AVCOL_SPC_CHROMA_DERIVED_CL;
    if (!av_csp_primaries_desc_from_id(tags.primaries))
        tags.primaries = has_hdr_curve(tags) ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709;
    if (!has_hdr_curve(tags))
        tags.transfer = is_constant ? AVCOL_TRC_BT709 : AVCOL_TRC_IEC61966_2_1;
    return tags;
}

const Planes *colours_convert(Colours *colours, const Decoder *decoder, const AVFrame *frame,
                              int depth) {
    Log *log = decoder->log;
    const ColourTags tags = working_tags(frame_tags(decoder, frame));
    const enum AVColorPrimaries primaries =
        changes_primaries(decoder, tags) ? AVCOL_PRI_BT709 : tags.primaries;
    if (!unpack(log, frame, tags, &colours->stored) ||
        !planes_prepare(log, &colours->shown,
                        rgb_shape(colours->stored.shape, depth, primaries, AVCOL_TRC_IEC61966_2_1)))
        return NULL;
    colours->to_light.approximates = colours->to_shown.approximates = true;
    const int code = has_hdr_curve(tags)
                         ? convert_hdr(colours, log)
                         : recolour(&colours->to_shown, &colours->stored, &colours->shown);
    if (code >= 0) return &colours->shown;
    const char *matrix = av_color_space_name(tags.matrix);
    if (code == AVERROR(ENOSYS))
        fail(log, SV_INPUT, "%s has colours by the matrix %s, which is not supported; convert it",
             decoder->path, matrix ? matrix : "of an unknown standard");
    else
        fail_filtering(log, decoder->path, "convert the colours of", code);
    return NULL;
}

void colours_close(Colours *colours) {
    planes_free(&colours->stored);
    planes_free(&colours->light);
    planes_free(&colours->shown);
    recolourer_close(&colours->to_light);
    recolourer_close(&colours->to_shown);
    chain_close(&colours->tone_map);
}
