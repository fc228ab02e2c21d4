#include "decode/planes.h"

#include <errno.h>
#include <libavutil/error.h>
#include <libavutil/macros.h>
#include <zimg.h>

enum { ALIGNMENT = 64 };

static void *allocate_aligned(size_t size) {
    return aligned_alloc(ALIGNMENT, FFALIGN(size + 1, (size_t)ALIGNMENT));
}

bool planes_prepare(Log *log, Planes *planes, PlanesShape shape) {
    const int sample_size = shape.depth == FLOAT_DEPTH ? 4 : shape.depth > 8 ? 2 : 1;
    size_t starts[3], size = 0;
    for (int i = 0; i < 3; i++) {
        planes->stride[i] =
            FFALIGN((shape.width >> (i ? shape.across : 0)) * sample_size, ALIGNMENT);
        starts[i] = size;
        size += (size_t)planes->stride[i] * (size_t)(shape.height >> (i ? shape.down : 0));
    }
    if (size > planes->capacity) {
        free(planes->memory);
        planes->memory = allocate_aligned(size);
        planes->capacity = planes->memory ? size : 0;
        if (!planes->memory) return fail_memory(log);
        memset(planes->memory, 0, size); /* zimg works on the padding of rows too */
    }
    for (int i = 0; i < 3; i++) planes->top[i] = (uint8_t *)planes->memory + starts[i];
    planes->shape = shape;
    return true;
}

void planes_free(Planes *planes) {
    free(planes->memory);
    *planes = (Planes){0};
}

PlanesShape rgb_shape(PlanesShape like, int depth, enum AVColorPrimaries primaries,
                      enum AVColorTransferCharacteristic transfer) {
    return (PlanesShape){
        .width = like.width,
        .height = like.height,
        .depth = depth,
        .tags = {AVCOL_SPC_RGB, AVCOL_RANGE_JPEG, primaries, transfer, AVCHROMA_LOC_LEFT}};
}

/* Both libraries number matrices, transfers and primaries as H.273 does. FFmpeg counts its chroma
 * positions from 1. */
static zimg_image_format describe(const PlanesShape *shape) {
    const ColourTags tags = shape->tags;
    zimg_image_format format;
    zimg_image_format_default(&format, ZIMG_API_VERSION);
    format.width = (unsigned)shape->width;
    format.height = (unsigned)shape->height;
    format.depth = (unsigned)shape->depth;
    format.pixel_type = shape->depth == FLOAT_DEPTH ? ZIMG_PIXEL_FLOAT
                        : shape->depth > 8          ? ZIMG_PIXEL_WORD
                                                    : ZIMG_PIXEL_BYTE;
    format.subsample_w = (unsigned)shape->across;
    format.subsample_h = (unsigned)shape->down;
    format.color_family = tags.matrix == AVCOL_SPC_RGB ? ZIMG_COLOR_RGB : ZIMG_COLOR_YUV;
    format.matrix_coefficients = (zimg_matrix_coefficients_e)tags.matrix;
    format.transfer_characteristics = (zimg_transfer_characteristics_e)tags.transfer;
    format.color_primaries = (zimg_color_primaries_e)tags.primaries;
    format.pixel_range = tags.range == AVCOL_RANGE_JPEG ? ZIMG_RANGE_FULL : ZIMG_RANGE_LIMITED;
    format.chroma_location = (zimg_chroma_location_e)(tags.siting - AVCHROMA_LOC_LEFT);
    return format;
}

static int last_error(void) {
    const bool lacks_memory = zimg_get_last_error(NULL, 0) == ZIMG_ERROR_OUT_OF_MEMORY;
    zimg_clear_last_error();
    return lacks_memory ? AVERROR(ENOMEM) : AVERROR(ENOSYS);
}

static int build(Recolourer *recolourer, const PlanesShape *from, const PlanesShape *to) {
    recolourer_close(recolourer);
    const zimg_image_format source = describe(from), target = describe(to);
    zimg_graph_builder_params options;
    zimg_graph_builder_params_default(&options, ZIMG_API_VERSION);
    options.resample_filter_uv = ZIMG_RESIZE_BILINEAR;
    options.nominal_peak_luminance = DIFFUSE_WHITE;
    options.allow_approximate_gamma = (char)recolourer->approximates;
    recolourer->from = *from;
    recolourer->to = *to;
    recolourer->graph = zimg_filter_graph_build(&source, &target, &options);
    size_t size = 0;
    if (!recolourer->graph || zimg_filter_graph_get_tmp_size(recolourer->graph, &size))
        return last_error();
    recolourer->scratch = allocate_aligned(size);
    return recolourer->scratch ? 0 : AVERROR(ENOMEM);
}

int recolour(Recolourer *recolourer, const Planes *from, const Planes *to) {
    const bool is_ready = recolourer->scratch &&
                          memcmp(&recolourer->from, &from->shape, sizeof from->shape) == 0 &&
                          memcmp(&recolourer->to, &to->shape, sizeof to->shape) == 0;
    const int code = is_ready ? 0 : build(recolourer, &from->shape, &to->shape);
    if (code < 0) return code;
    zimg_image_buffer_const source = {.version = ZIMG_API_VERSION};
    zimg_image_buffer target = {.version = ZIMG_API_VERSION};
    for (int i = 0; i < 3; i++) {
        source.plane[i].data = from->top[i];
        source.plane[i].stride = from->stride[i];
        target.plane[i].data = to->top[i];
        target.plane[i].stride = to->stride[i];
        source.plane[i].mask = target.plane[i].mask = ZIMG_BUFFER_MAX;
    }
    return zimg_filter_graph_process(recolourer->graph, &source, &target, recolourer->scratch, NULL,
                                     NULL, NULL, NULL)
               ? last_error()
               : 0;
}

void recolourer_close(Recolourer *recolourer) {
    zimg_filter_graph_free(recolourer->graph);
    free(recolourer->scratch);
    *recolourer = (Recolourer){.approximates = recolourer->approximates};
}
