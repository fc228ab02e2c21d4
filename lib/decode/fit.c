#include "decode/fit.h"

#include <libavutil/macros.h>
#include <math.h>
#include <zimg.h>

enum { ALIGNMENT = 64, ALPHA = 3 };

/* One channel: floats for a float picture, and otherwise 16 bits. */
typedef struct {
    Size size;
    ptrdiff_t stride;
    uint8_t *top;
} Plane;

struct Fitter {
    Log *log;
    Fit fit;
    Size box;
    PixelType type; /* of the pictures that the rest is ready for */
    zimg_filter_graph *graph;
    void *scratch;
    Plane from, to, alpha;
    Canvas result;
};

Fitter *fitter_open(Log *log, Fit fit, Size box) {
    Fitter *fitter = allocate(log, 1, sizeof *fitter);
    if (fitter) *fitter = (Fitter){.log = log, .fit = fit, .box = box};
    return fitter;
}

static void unprepare(Fitter *f) {
    zimg_filter_graph_free(f->graph);
    free(f->scratch);
    free(f->from.top);
    free(f->to.top);
    free(f->alpha.top);
    canvas_free(&f->result);
    *f = (Fitter){.log = f->log, .fit = f->fit, .box = f->box};
}

void fitter_close(Fitter *fitter) {
    if (fitter) unprepare(fitter);
    free(fitter);
}

static void *allocate_aligned(size_t size) {
    size = FFALIGN(size + 1, (size_t)ALIGNMENT);
    void *memory = aligned_alloc(ALIGNMENT, size);
    return memory ? memset(memory, 0, size) : NULL;
}

static bool make_plane(Plane *plane, Size size, PixelType type) {
    const int stride = FFALIGN(size.width * (type == PIXELS_F32 ? 4 : 2), ALIGNMENT);
    *plane = (Plane){size, stride, allocate_aligned((size_t)stride * (size_t)size.height)};
    return plane->top;
}

static zimg_image_format format_of(Size size, PixelType type) {
    zimg_image_format format;
    zimg_image_format_default(&format, ZIMG_API_VERSION);
    format.width = (unsigned)size.width;
    format.height = (unsigned)size.height;
    format.pixel_type = type == PIXELS_F32 ? ZIMG_PIXEL_FLOAT : ZIMG_PIXEL_WORD;
    format.pixel_range = ZIMG_RANGE_FULL;
    return format;
}

static bool prepare(Fitter *f, const Picture *picture) {
    unprepare(f);
    f->type = picture->type;
    const Size whole = {picture->width, picture->height};
    const double across = (double)f->box.width / whole.width,
                 down = (double)f->box.height / whole.height;
    Size shown = f->box;
    if (f->fit == FIT_CONTAIN)
        shown = (Size){(int)MAX(lround(whole.width * fmin(across, down)), 1),
                       (int)MAX(lround(whole.height * fmin(across, down)), 1)};
    zimg_image_format source = format_of(whole, f->type);
    const zimg_image_format target = format_of(shown, f->type);
    if (f->fit == FIT_COVER) {
        source.active_region.width = f->box.width / fmax(across, down);
        source.active_region.height = f->box.height / fmax(across, down);
        source.active_region.left = (whole.width - source.active_region.width) / 2;
        source.active_region.top = (whole.height - source.active_region.height) / 2;
    }
    zimg_graph_builder_params options;
    zimg_graph_builder_params_default(&options, ZIMG_API_VERSION);
    /* Catmull-Rom, which leaves alone a pixel that does not move. Around a highlight of unbounded
     * floats it would ring far below zero. */
    options.resample_filter = f->type == PIXELS_F32 ? ZIMG_RESIZE_BILINEAR : ZIMG_RESIZE_BICUBIC;
    options.filter_param_a = 0;
    options.filter_param_b = 0.5;
    /* Sums of floats round in another way with each instruction set. */
    if (f->type == PIXELS_F32) options.cpu_type = ZIMG_CPU_NONE;
    f->graph = zimg_filter_graph_build(&source, &target, &options);
    size_t size = 0;
    if (!f->graph || zimg_filter_graph_get_tmp_size(f->graph, &size)) {
        zimg_clear_last_error();
        return fail(f->log, SV_INPUT, "cannot scale a picture of %dx%d to %dx%d", whole.width,
                    whole.height, shown.width, shown.height);
    }
    f->scratch = allocate_aligned(size);
    if (!f->scratch || !make_plane(&f->from, whole, f->type) ||
        !make_plane(&f->to, shown, f->type) || !make_plane(&f->alpha, shown, f->type))
        return fail_memory(f->log);
    return canvas_prepare(f->log, &f->result, f->box.width, f->box.height, f->type);
}

/* ---- Colours are scaled premultiplied, so that what is clear lends none. ---- */

static void split_row(void *to, const void *from, int width, int channel, PixelType type) {
    const bool is_alpha = channel == ALPHA;
    if (type == PIXELS_F32) {
        const float *pixel = from;
        for (int x = 0; x < width; x++, pixel += 4)
            ((float *)to)[x] = pixel[channel] * (is_alpha ? 1 : pixel[ALPHA]);
    } else if (type == PIXELS_U16) {
        const uint16_t *pixel = from;
        for (int x = 0; x < width; x++, pixel += 4)
            ((uint16_t *)to)[x] = (uint16_t)((uint32_t)pixel[channel] *
                                             (is_alpha ? UINT16_MAX : pixel[ALPHA]) / UINT16_MAX);
    } else {
        /* At most 255 x 255, which leaves an overshoot the same room in colour and in alpha. */
        const uint8_t *pixel = from;
        for (int x = 0; x < width; x++, pixel += 4)
            ((uint16_t *)to)[x] =
                (uint16_t)(pixel[channel] * (is_alpha ? UINT8_MAX : pixel[ALPHA]));
    }
}

static void merge_row(void *to, const void *values, const void *alphas, int width, int channel,
                      PixelType type) {
    const bool is_alpha = channel == ALPHA;
    const float most = type == PIXELS_U8 ? UINT8_MAX : UINT16_MAX;
    const float opaque = type == PIXELS_U8 ? UINT8_MAX * UINT8_MAX : UINT16_MAX;
    for (int x = 0, at = channel; x < width; x++, at += 4) {
        if (type == PIXELS_F32) {
            const float alpha = is_alpha ? 1 : ((const float *)alphas)[x];
            ((float *)to)[at] = alpha > 0 ? ((const float *)values)[x] / alpha : 0;
            continue;
        }
        const float alpha = is_alpha ? opaque : (float)MAX(((const uint16_t *)alphas)[x], 1);
        const float value = MIN((float)((const uint16_t *)values)[x] / alpha, 1) * most + 0.5F;
        if (type == PIXELS_U8)
            ((uint8_t *)to)[at] = (uint8_t)value;
        else
            ((uint16_t *)to)[at] = (uint16_t)value;
    }
}

static void *row_of(const Plane *plane, int y) { return plane->top + plane->stride * y; }

static bool scale_channel(Fitter *f, const Picture *picture, int channel) {
    const Plane *to = channel == ALPHA ? &f->alpha : &f->to;
    for (int y = 0; y < picture->height; y++)
        split_row(row_of(&f->from, y), picture_row(picture, y), picture->width, channel, f->type);
    const zimg_image_buffer_const source = {ZIMG_API_VERSION,
                                            {{f->from.top, f->from.stride, ZIMG_BUFFER_MAX}}};
    const zimg_image_buffer target = {ZIMG_API_VERSION, {{to->top, to->stride, ZIMG_BUFFER_MAX}}};
    if (zimg_filter_graph_process(f->graph, &source, &target, f->scratch, NULL, NULL, NULL, NULL)) {
        zimg_clear_last_error();
        return fail_memory(f->log);
    }
    const int left = (f->box.width - to->size.width) / 2,
              top = (f->box.height - to->size.height) / 2;
    for (int y = 0; y < to->size.height; y++)
        merge_row(picture_row(&f->result.picture, top + y) + pixel_size(f->type) * (size_t)left,
                  row_of(to, y), row_of(&f->alpha, y), to->size.width, channel, f->type);
    return true;
}

const Picture *fitter_run(Fitter *f, const Picture *picture) {
    if (picture->width == f->box.width && picture->height == f->box.height) return picture;
    const bool is_ready = f->result.capacity && f->type == picture->type;
    if (!is_ready && !prepare(f, picture)) return NULL;
    for (int channel = ALPHA; channel >= 0; channel--)
        if (!scale_channel(f, picture, channel)) return NULL;
    return &f->result.picture;
}
