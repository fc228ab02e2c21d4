#include "decode/fields.h"
#include "decode/inlet.h"
#include "decode/media.h"
#include "decode/still.h"
#include "decode/to_rgba.h"

struct Projector {
    Log *log;
    const MediaInfo *info;
    Playhead *head, own_head;
    FilterChain fields;
    Painter painter;
    Canvas stored, upright;
    const Picture *picture; /* the last one given, or NULL */
    int64_t shown;          /* its number in a sequence, or its stamp in a video */
};

Projector *projector_open(Log *log, const MediaInfo *info) {
    if (info->kind == MEDIA_AUDIO) {
        fail(log, SV_INPUT, "%s is sound, where a picture or a video is wanted", info->name);
        return NULL;
    }
    Projector *projector = allocate(log, 1, sizeof *projector);
    if (!projector) return NULL;
    *projector = (Projector){
        .log = log,
        .info = info,
        .head = info->inlet ? &info->inlet->head : &projector->own_head,
        .own_head = {
            .log = log, .path = info->name, .timeline = info->timeline, .threads = info->threads}};
    return projector;
}

static bool draw_still(Projector *projector, int64_t number) {
    const MediaInfo *info = projector->info;
    const char *path = info->sequence.count ? info->sequence.at[number] : info->name;
    if (!still_read(projector->log, path, &projector->stored)) return false;
    const int width = canvas_upright_width(&projector->stored);
    const int height = canvas_upright_height(&projector->stored);
    if (width == info->width && height == info->height) return true;
    return fail(projector->log, SV_INPUT,
                "%s is %dx%d, but %s began at %dx%d; give every picture one size", path, width,
                height, info->name, info->width, info->height);
}

static bool draw_frame(Projector *projector) {
    const Playhead *head = projector->head;
    const AVFrame *frame = head->frame;
    if (is_interlaced(&head->decoder, frame))
        frame = deinterlace(&head->decoder, &projector->fields,
                            (const AVFrame *const[]){head->previous, frame, head->next});
    return frame && paint_frame(&projector->painter, &head->decoder, frame, &projector->stored);
}

static const Picture *show(Projector *projector, int64_t which) {
    const MediaInfo *info = projector->info;
    const bool drawn = info->timeline ? draw_frame(projector) : draw_still(projector, which);
    projector->shown = which;
    projector->picture = drawn ? canvas_upright(projector->log, &projector->stored,
                                                &projector->upright, info->width, info->height)
                               : NULL;
    return projector->picture;
}

const Picture *projector_at(Projector *projector, Rational time, bool *changed) {
    const MediaInfo *info = projector->info;
    int64_t which = 0;
    if (info->timeline) {
        if (!playhead_go_to(projector->head, timeline_stamp(info->timeline, time))) return NULL;
        which = projector->head->stamp;
    } else {
        which = ratio_floor(ratio_mul(time, info->fps)) % info->frames;
        if (which < 0) which += info->frames;
    }
    *changed = !projector->picture || which != projector->shown;
    return *changed ? show(projector, which) : projector->picture;
}

const Picture *projector_next(Projector *projector) {
    if (projector->info->timeline)
        return playhead_step(projector->head) ? show(projector, projector->head->stamp) : NULL;
    return show(projector,
                projector->picture ? (projector->shown + 1) % projector->info->frames : 0);
}

void projector_close(Projector *projector) {
    if (!projector) return;
    playhead_close(&projector->own_head);
    chain_close(&projector->fields);
    painter_close(&projector->painter);
    canvas_free(&projector->stored);
    canvas_free(&projector->upright);
    free(projector);
}
