#include "decode/filter.h"

#include "base/util.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/avstring.h>

static char *write_recipe(const char *filters, const AVFrame *frame) {
    if (frame->nb_samples)
        return av_asprintf(
            "abuffer@in=sample_rate=%d:sample_fmt=%d:channel_layout=%dc:time_base=1/%d,%s,"
            "abuffersink@out",
            frame->sample_rate, frame->format, frame->ch_layout.nb_channels, frame->sample_rate,
            filters);
    return av_asprintf("buffer@in=video_size=%dx%d:pix_fmt=%d:time_base=1/1:frame_rate=1/1:"
                       "pixel_aspect=1/1,%s,buffersink@out",
                       frame->width, frame->height, frame->format, filters);
}

static int build(FilterChain *chain, bool is_sound) {
    chain->graph = avfilter_graph_alloc();
    chain->last = av_frame_alloc();
    if (!chain->graph || !chain->last) return AVERROR(ENOMEM);
    chain->graph->nb_threads = 1;
    const int code = avfilter_graph_parse_ptr(chain->graph, chain->recipe, NULL, NULL, NULL);
    if (code < 0) return code;
    chain->source = avfilter_graph_get_filter(chain->graph, is_sound ? "abuffer@in" : "buffer@in");
    chain->sink =
        avfilter_graph_get_filter(chain->graph, is_sound ? "abuffersink@out" : "buffersink@out");
    return avfilter_graph_config(chain->graph, NULL);
}

int chain_prepare(FilterChain *chain, const char *filters, const AVFrame *frame) {
    char *recipe = write_recipe(filters, frame);
    if (same(recipe, chain->recipe)) {
        av_free(recipe);
        return 0;
    }
    chain_close(chain);
    chain->recipe = recipe;
    const int code = recipe ? build(chain, frame->nb_samples > 0) : AVERROR(ENOMEM);
    if (code < 0) chain_close(chain);
    return code;
}

static int put_in(const FilterChain *chain, const AVFrame *frame) {
    if (!frame) return av_buffersrc_add_frame(chain->source, NULL);
    AVFrame *untagged = av_frame_clone(frame);
    if (!untagged) return AVERROR(ENOMEM);
    untagged->colorspace = AVCOL_SPC_UNSPECIFIED;
    untagged->color_range = AVCOL_RANGE_UNSPECIFIED;
    const int code = av_buffersrc_add_frame(chain->source, untagged);
    av_frame_free(&untagged);
    return code;
}

int chain_run(FilterChain *chain, const AVFrame *frame) {
    AVFrame *out = av_frame_alloc();
    int code = out ? put_in(chain, frame) : AVERROR(ENOMEM);
    chain->has_run = true;
    while (code >= 0 && (code = av_buffersink_get_frame(chain->sink, out)) >= 0) {
        av_frame_unref(chain->last);
        av_frame_move_ref(chain->last, out);
    }
    av_frame_free(&out);
    if (code != AVERROR(EAGAIN) && code != AVERROR_EOF) return code;
    if (frame) {
        chain->last->colorspace = frame->colorspace;
        chain->last->color_range = frame->color_range;
    }
    return 0;
}

void chain_close(FilterChain *chain) {
    avfilter_graph_free(&chain->graph);
    av_frame_free(&chain->last);
    av_free(chain->recipe);
    *chain = (FilterChain){0};
}
