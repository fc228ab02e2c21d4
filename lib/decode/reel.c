#include "decode/fields.h"
#include "decode/inlet.h"
#include "decode/media.h"
#include "decode/still.h"
#include "decode/to_rgba.h"

struct Reel {
    Log *log;
    const MediaInfo *info;
    Playhead *head, own_head;
    FilterChain fields;
    Painter painter;
    Canvas stored, upright;
    const Picture *picture; /* the last one given, or NULL */
    int64_t shown;          /* its number in a sequence, or its stamp in a video */
};

Reel *reel_open(Log *log, const MediaInfo *info) {
    if (info->kind == MEDIA_AUDIO) {
        fail(log, SV_INPUT, "%s is sound, where a picture or a video is wanted", info->name);
        return NULL;
    }
    Reel *reel = allocate(log, 1, sizeof *reel);
    if (!reel) return NULL;
    *reel = (Reel){
        .log = log,
        .info = info,
        .head = info->inlet ? &info->inlet->head : &reel->own_head,
        .own_head = {
            .log = log, .path = info->name, .timeline = info->timeline, .threads = info->threads}};
    return reel;
}

static bool draw_still(Reel *reel, int64_t number) {
    const MediaInfo *info = reel->info;
    const char *path = info->sequence.count ? info->sequence.at[number] : info->name;
    if (!still_read(reel->log, path, &reel->stored)) return false;
    const int width = canvas_upright_width(&reel->stored);
    const int height = canvas_upright_height(&reel->stored);
    if (width == info->width && height == info->height) return true;
    return fail(reel->log, SV_INPUT,
                "%s is %dx%d, but %s began at %dx%d; give every picture one size", path, width,
                height, info->name, info->width, info->height);
}

static bool draw_frame(Reel *reel) {
    const Playhead *head = reel->head;
    const AVFrame *frame = head->frame;
    if (is_interlaced(&head->decoder, frame))
        frame = deinterlace(&head->decoder, &reel->fields,
                            (const AVFrame *const[]){head->previous, frame, head->next});
    return frame && paint_frame(&reel->painter, &head->decoder, frame, &reel->stored);
}

static const Picture *show(Reel *reel, int64_t which) {
    const MediaInfo *info = reel->info;
    const bool drawn = info->timeline ? draw_frame(reel) : draw_still(reel, which);
    reel->shown = which;
    reel->picture =
        drawn ? canvas_upright(reel->log, &reel->stored, &reel->upright, info->width, info->height)
              : NULL;
    return reel->picture;
}

const Picture *reel_at(Reel *reel, Rational time, bool *changed) {
    const MediaInfo *info = reel->info;
    int64_t which = 0;
    if (info->timeline) {
        if (!playhead_go_to(reel->head, timeline_stamp(info->timeline, time))) return NULL;
        which = reel->head->stamp;
    } else {
        which = ratio_floor(ratio_mul(time, info->fps)) % info->frames;
        if (which < 0) which += info->frames;
    }
    *changed = !reel->picture || which != reel->shown;
    return *changed ? show(reel, which) : reel->picture;
}

const Picture *reel_next(Reel *reel) {
    if (reel->info->timeline)
        return playhead_step(reel->head) ? show(reel, reel->head->stamp) : NULL;
    return show(reel, reel->picture ? (reel->shown + 1) % reel->info->frames : 0);
}

void reel_close(Reel *reel) {
    if (!reel) return;
    playhead_close(&reel->own_head);
    chain_close(&reel->fields);
    painter_close(&reel->painter);
    canvas_free(&reel->stored);
    canvas_free(&reel->upright);
    free(reel);
}
