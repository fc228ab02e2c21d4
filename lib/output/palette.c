#include "output/palette.h"

#include "output/encoder.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>

enum { SAMPLE_SIDE = 512, SAMPLES = SAMPLE_SIDE * SAMPLE_SIDE };
/* FFmpeg's paletteuse remembers every colour that it meets, so it is made anew this often. */
enum { PIXELS_A_GRAPH = 1 << 24 };

#define OPAQUE 0xFF000000u

struct Palette {
    const Target *target;
    uint32_t samples[SAMPLES];
    int sample_count;
    int64_t next_sample, pixels_seen; /* counted over the whole clip */
    AVFrame *colours, *mapped;
    AVFilterGraph *graph;
    AVFilterContext *pictures_in, *colours_in, *out;
    int64_t frames_in_graph;
};

static bool succeeded(const Palette *palette, int code) {
    return av_succeeded(palette->target->plan->log, code, "make the palette of",
                        palette->target->name);
}

Palette *palette_open(const Target *target) {
    Palette *palette = allocate(target->plan->log, 1, sizeof *palette);
    if (!palette) return NULL;
    palette->target = target;
    palette->colours = av_frame_alloc();
    palette->mapped = av_frame_alloc();
    if (palette->colours && palette->mapped) return palette;
    fail_memory(target->plan->log);
    palette_close(palette);
    return NULL;
}

void palette_sample(Palette *palette, const AVFrame *frame) {
    const int64_t pixels = (int64_t)frame->width * frame->height;
    const int64_t spacing = (pixels * palette->target->count + SAMPLES - 1) / SAMPLES;
    for (;; palette->next_sample++) {
        /* One pixel from each stretch, at a scattered place, so that no pattern is missed. */
        const uint64_t scatter = (uint64_t)palette->next_sample * 0x9E3779B97F4A7C15u >> 16;
        const int64_t at = palette->next_sample * spacing + (int64_t)(scatter % (uint64_t)spacing) -
                           palette->pixels_seen;
        if (at >= pixels) break;
        const uint8_t *row = frame->data[0] + at / frame->width * frame->linesize[0];
        const uint32_t colour = ((const uint32_t *)row)[at % frame->width];
        if (colour >> 31) palette->samples[palette->sample_count++] = colour | OPAQUE;
    }
    palette->pixels_seen += pixels;
}

static int add_filter(Palette *palette, AVFilterContext **filter, const char *name,
                      const char *options) {
    const AVFilter *kind = avfilter_get_by_name(name);
    return kind ? avfilter_graph_create_filter(filter, kind, NULL, options, NULL, palette->graph)
                : AVERROR_FILTER_NOT_FOUND;
}

static int add_source(Palette *palette, AVFilterContext **source, const AVFrame *model,
                      AVFilterContext *filter, unsigned pad) {
    char options[128];
    snprintf(options, sizeof options, "video_size=%dx%d:pix_fmt=%d:time_base=1/1:pixel_aspect=1/1",
             model->width, model->height, AV_PIX_FMT_RGB32);
    const int code = add_filter(palette, source, "buffer", options);
    return code < 0 ? code : avfilter_link(*source, 0, filter, pad);
}

/* One filter, fed with frames like `model`, and with the palette once there is one. */
static int build_graph(Palette *palette, const char *name, const char *options,
                       const AVFrame *model) {
    palette->graph = avfilter_graph_alloc();
    if (!palette->graph) return AVERROR(ENOMEM);
    palette->graph->nb_threads = 1;
    palette->frames_in_graph = 0;
    AVFilterContext *filter = NULL;
    int code = add_filter(palette, &filter, name, options);
    if (code >= 0) code = add_source(palette, &palette->pictures_in, model, filter, 0);
    if (code >= 0 && palette->colours->width)
        code = add_source(palette, &palette->colours_in, palette->colours, filter, 1);
    if (code >= 0) code = add_filter(palette, &palette->out, "buffersink", NULL);
    if (code >= 0) code = avfilter_link(filter, 0, palette->out, 0);
    return code < 0 ? code : avfilter_graph_config(palette->graph, NULL);
}

bool palette_choose(Palette *palette) {
    if (!palette->sample_count) palette->samples[palette->sample_count++] = OPAQUE;
    for (int i = palette->sample_count; i < SAMPLES; i++)
        palette->samples[i] = palette->samples[i - palette->sample_count];
    AVFrame *frame = palette->mapped;
    frame->format = AV_PIX_FMT_RGB32;
    frame->width = frame->height = SAMPLE_SIDE;
    frame->data[0] = (uint8_t *)palette->samples;
    frame->linesize[0] = SAMPLE_SIDE * sizeof *palette->samples;
    frame->pts = 0;

    int code = build_graph(palette, "palettegen", NULL, frame);
    if (code >= 0) code = av_buffersrc_write_frame(palette->pictures_in, frame);
    if (code >= 0) code = av_buffersrc_add_frame(palette->pictures_in, NULL);
    if (code >= 0) code = av_buffersink_get_frame(palette->out, palette->colours);
    av_frame_unref(frame);
    avfilter_graph_free(&palette->graph);
    return succeeded(palette, code);
}

static bool start_mapping(Palette *palette, const AVFrame *model) {
    const bool dither = palette->target->plan->settings.dither != SWITCH_OFF;
    int code =
        build_graph(palette, "paletteuse", dither ? "dither=sierra2_4a" : "dither=none", model);
    palette->colours->pts = 0;
    if (code >= 0) code = av_buffersrc_write_frame(palette->colours_in, palette->colours);
    if (code >= 0) code = av_buffersrc_add_frame(palette->colours_in, NULL);
    return succeeded(palette, code);
}

static bool push(Palette *palette, AVFrame *frame, FrameTaker *take, void *context) {
    const double start = clock_seconds();
    int code = av_buffersrc_add_frame(palette->pictures_in, frame);
    if (code >= 0) code = av_buffersink_get_frame(palette->out, palette->mapped);
    log_time(palette->target->plan->log, STAGE_CONVERTING, start);
    for (; code >= 0; code = av_buffersink_get_frame(palette->out, palette->mapped)) {
        if (!take(context, palette->mapped)) return false;
        av_frame_unref(palette->mapped);
    }
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF || succeeded(palette, code);
}

bool palette_map(Palette *palette, AVFrame *frame, FrameTaker *take, void *context) {
    if (palette->graph &&
        (!frame || palette->frames_in_graph * frame->width * frame->height >= PIXELS_A_GRAPH)) {
        if (!push(palette, NULL, take, context)) return false;
        avfilter_graph_free(&palette->graph);
    }
    if (!frame) return true;
    if (!palette->graph && !start_mapping(palette, frame)) return false;
    frame->pts = palette->frames_in_graph++;
    return push(palette, frame, take, context);
}

void palette_close(Palette *palette) {
    if (!palette) return;
    avfilter_graph_free(&palette->graph);
    av_frame_free(&palette->colours);
    av_frame_free(&palette->mapped);
    free(palette);
}
