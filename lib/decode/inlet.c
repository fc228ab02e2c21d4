#include "decode/inlet.h"

#include "base/text.h"
#include "decode/media.h"
#include "decode/to_rgba.h"

static void close_inlet(void *object) {
    Inlet *inlet = object;
    playhead_close(&inlet->head);
    pipe_close(inlet->timeline.pipe);
}

static bool measure(Playhead *head, MediaInfo *info) {
    Painter painter = {0};
    Canvas canvas = {0};
    const bool ok =
        playhead_step(head) && paint_frame(&painter, &head->decoder, head->frame, &canvas);
    info->width = canvas_upright_width(&canvas);
    info->height = canvas_upright_height(&canvas);
    painter_close(&painter);
    canvas_free(&canvas);
    return ok;
}

const MediaInfo *media_probe_piped(Arena *arena, int threads) {
    MediaInfo *info = NEW(arena, MediaInfo);
    Inlet *inlet = NEW(arena, Inlet);
    *arena_defer(arena, close_inlet) = inlet;
    Pipe *pipe = pipe_open(arena->log);
    if (!pipe) arena_escape(arena);
    Timeline *timeline = &inlet->timeline;
    *timeline = timeline_of_pipe(pipe);
    inlet->head =
        (Playhead){.log = arena->log, .path = PIPE_NAME, .timeline = timeline, .threads = threads};

    const AVStream *sound = container_stream(pipe_container(pipe), AVMEDIA_TYPE_AUDIO);
    const char *timecode = container_timecode(pipe_container(pipe));
    *info = (MediaInfo){.name = PIPE_NAME,
                        .fps = timeline->fps,
                        .nominal_fps = timeline->fps,
                        .frames = timeline->frames,
                        .duration = timeline->duration,
                        .has_sound = sound && sound->codecpar->sample_rate > 0,
                        .sample_rate = sound ? sound->codecpar->sample_rate : 0,
                        .timecode = timecode ? text_copy(arena, timecode) : NULL,
                        .threads = threads,
                        .timeline = timeline,
                        .inlet = inlet};
    if (!measure(&inlet->head, info)) arena_escape(arena);
    const int64_t first_stamp = frame_timestamp(inlet->head.frame);
    if (first_stamp == AV_NOPTS_VALUE)
        timeline->timing = TIMING_COUNTED;
    else
        timeline->start = first_stamp;
    info->kind = inlet->head.is_last && !info->has_sound ? MEDIA_IMAGE : MEDIA_VIDEO;
    return info;
}

/* Only a picture's start is known, and the last is taken to stay for one frame. */
bool media_lasts(const MediaInfo *info, Rational time, bool *lasts) {
    Playhead *head = &info->inlet->head;
    const Timeline *timeline = head->timeline;
    if (!playhead_go_to(head, timeline_stamp(timeline, time))) return false;
    const Rational before = ratio_sub(time, ratio_div(whole(1), timeline->fps));
    *lasts = !head->is_last || before.num < 0 || timeline_stamp(timeline, before) < head->stamp;
    return true;
}
