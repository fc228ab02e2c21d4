#include "output/replay.h"

#include "decode/filter.h"
#include "encode/clip.h"
#include "encode/libav.h"

#include <libavutil/bprint.h>

typedef struct {
    const Recording *recording;
    const Variant *variant;
    Log *log;
    OutFile *file;
    Clip clip;
    FilterChain chain;
} Replay;

static void write_filters(AVBPrint *filters, const Variant *variant, const AVFrame *frame,
                          enum AVPixelFormat pixels) {
    const EncoderSetup *setup = &variant->setup;
    /* What is clear has no colour to lend to its neighbours. */
    if (frame->width != setup->width || frame->height != setup->height)
        av_bprintf(filters,
                   "%sscale=%d:%d:flags=area+accurate_rnd+full_chroma_int+full_chroma_inp,%s",
                   setup->alpha ? "premultiply=inplace=1," : "", setup->width, setup->height,
                   setup->alpha ? "unpremultiply=inplace=1," : "");
    for (const char *c = "rgb"; variant->levels && *c; c++)
        av_bprintf(filters, "%s%c=round(val*%d/maxval)*maxval/%d%c", *c == 'r' ? "lutrgb=" : "", *c,
                   variant->levels - 1, variant->levels - 1, c[1] ? ':' : ',');
    if (filters->len || frame->format != pixels)
        av_bprintf(filters, "format=%s", av_get_pix_fmt_name(pixels));
}

static AVFrame *filtered(const Replay *r, FilterChain *chain, const char *filters,
                         const AVFrame *frame) {
    int code = chain_prepare(chain, filters, frame);
    if (code >= 0) code = chain_run(chain, frame);
    return ffmpeg_succeeded(r->log, code, "scale", r->variant->setup.name) ? chain->last : NULL;
}

static bool start(const Replay *r) {
    spool_rewind(r->recording->spool);
    return !r->recording->palette || palette_choose(r->recording->palette, r->variant->palette);
}

/* A spooled frame, as the variant's encoder wants it. */
static AVFrame *suited(Replay *r, AVFrame *frame) {
    Palette *palette = r->recording->palette;
    AVBPrint filters;
    av_bprint_init(&filters, 0, AV_BPRINT_SIZE_AUTOMATIC);
    write_filters(&filters, r->variant, frame,
                  palette ? AV_PIX_FMT_RGB32 : r->variant->setup.pixels);
    if (filters.len) frame = filtered(r, &r->chain, filters.str, frame);
    return frame && palette ? palette_map(palette, frame) : frame;
}

/* The first frames say too little of the rest for a forecast. */
static bool is_hopeless(const Replay *r, int64_t done) {
    const int64_t limit = r->variant->setup.limit.bytes;
    return limit && r->file->size / 2 > limit && done >= MAX(r->variant->frames / 5, 10);
}

static int64_t encode_frames(Replay *r) {
    const Variant *variant = r->variant;
    for (int64_t done = 1; done <= variant->frames; done++) {
        AVFrame *frame = spool_read(r->recording->spool, variant->stride);
        if (frame) frame = suited(r, frame);
        if (!frame || !clip_add_frame(&r->clip, frame) ||
            (r->clip.sound && !soundtrack_advance(r->clip.sound, done)))
            return -1;
        if (variant->setup.limit.bytes)
            log_event(r->log,
                      (sv_event){SV_EVENT_PROGRESS, "fitting", done, .total = variant->frames});
        if (is_hopeless(r, done))
            return (int64_t)((double)r->file->size * (double)variant->frames / (double)done);
    }
    return clip_finish(&r->clip) ? r->file->size : -1;
}

int64_t replay(const Recording *recording, const Variant *variant, OutFile *file) {
    Replay r = {.recording = recording, .variant = variant, .log = file->log, .file = file};
    const ClipSetup film = {.pictures = &variant->setup,
                            .sound = recording->sound,
                            .frames = variant->frames,
                            .fast_start = true};
    const int64_t size =
        start(&r) && clip_open(&r.clip, file_store(file), &film) ? encode_frames(&r) : -1;
    clip_close(&r.clip);
    chain_close(&r.chain);
    return size;
}

/* Of two RGBA frames, as they look over black. */
static double squared_difference(const AVFrame *a, const AVFrame *b) {
    double sum = 0;
    for (ptrdiff_t y = 0; y < a->height; y++) {
        const uint8_t *p = a->data[0] + y * a->linesize[0], *q = b->data[0] + y * b->linesize[0];
        for (int i = 0; i < 4 * a->width; i++) {
            const double difference = p[i] * p[i | 3] - q[i] * q[i | 3];
            sum += difference * difference;
        }
    }
    return sum;
}

double replay_error(Log *log, const Recording *recording, const Variant *variant, int64_t frames) {
    enum { LOOKS = 4 };
    Replay r = {.recording = recording, .variant = variant, .log = log};
    FilterChain original = {0}, enlarged = {0};
    const int stride = (int)MAX(frames / LOOKS, 1);
    double error = start(&r) ? 0 : -1;
    for (int i = 0; error >= 0 && i < MIN(frames, LOOKS); i++) {
        AVFrame *source = spool_read(recording->spool, stride);
        const AVFrame *shown = source ? suited(&r, source) : NULL;
        if (shown) {
            char filters[96];
            snprintf(
                filters, sizeof filters,
                "format=rgba,scale=%d:%d:flags=bicubic+full_chroma_int+full_chroma_inp,format=rgba",
                source->width, source->height);
            shown = filtered(&r, &enlarged, filters, shown);
        }
        const AVFrame *wanted = shown ? filtered(&r, &original, "format=rgba", source) : NULL;
        error = wanted ? error + squared_difference(wanted, shown) : -1;
    }
    chain_close(&original);
    chain_close(&enlarged);
    chain_close(&r.chain);
    return error;
}
