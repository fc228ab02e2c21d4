#include "options/frames.h"

#include "base/bounds.h"
#include "base/text.h"
#include "options/values.h"

#include <inttypes.h>

/* FIRST[-[LAST][xSTRIDE]], in its pieces. Those that were left out are NULL, or "" for LAST. */
typedef struct {
    const char *first, *last, *stride;
    bool is_timed;
} Range;

static bool is_last(const char *text) { return same_caseless(text, "last"); }
static bool is_time(const char *text) { return text && !is_last(text) && strpbrk(text, "sS:"); }

static bool runs_to_end(Range range) { return same(range.last, "") || is_last(range.last); }

static Range split_range(Arena *arena, const char *text) {
    char *first = text_trim(arena, text), *last = strchr(first, '-');
    if (last) *last++ = 0;
    /* A colon starts a stride, unless the range is one of times. */
    char *stride = last ? strpbrk(last, is_time(first) ? "xX" : "xX:") : NULL;
    if (stride && !is_time(stride + 1))
        *stride++ = 0;
    else
        stride = NULL;
    return (Range){first, last, stride, is_time(first) || is_time(last)};
}

/* For a time, the first frame that is not before it. */
static bool parse_place(const char *text, Range range, FilmLength film, int64_t *frame) {
    if (!range.is_timed) return parse_integer(text, frame);
    Rational time;
    if (!parse_time(text, &time)) return false;
    *frame = ratio_ceil(ratio_div(time, film.step));
    return true;
}

/* A range of frames includes its end, and a range of times does not. */
static bool parse_range(Range range, FilmLength film, FrameRun *run) {
    *run = (FrameRun){.first = MAX(film.frames - 1, 0), .step = 1};
    if (!is_last(range.first) && !parse_place(range.first, range, film, &run->first)) return false;
    if (range.stride && (!parse_integer(range.stride, &run->step) || run->step < 1)) return false;
    int64_t last = run->first;
    if (runs_to_end(range)) {
        if (film.frames) last = film.frames - 1;
    } else if (range.last) {
        if (!parse_place(range.last, range, film, &last)) return false;
        last -= range.is_timed;
    }
    run->count = last < run->first ? 0 : (last - run->first) / run->step + 1;
    return true;
}

static FrameRun parse_run(Arena *arena, const char *text, FilmLength film) {
    const Range range = split_range(arena, text);
    FrameRun run;
    if (!parse_range(range, film, &run))
        reject(arena, SV_USAGE,
               "--frames: cannot read '%s'; write frames as 100-110, 0-99x5, 1,7,30-40, 100-, last "
               "or 5s-10s",
               text);
    if (film.is_open_ended && is_last(range.first))
        reject(arena, SV_USAGE,
               "--frames: the last frame of standard input is not known until it has gone by; give "
               "--duration, or save the video to a file");
    if (run.count < 1 && runs_to_end(range))
        reject(arena, SV_USAGE, "--frames: '%s' holds no frame; the film's last is %" PRId64, text,
               film.frames - 1);
    if (run.count < 1)
        reject(arena, SV_USAGE, "--frames: '%s' holds no frame; put the earlier end first", text);
    if (run.first + (run.count - 1) * run.step >= LIMIT_FRAMES)
        reject(arena, SV_INPUT, "--frames: '%s' is past the limit of %d frames", text,
               LIMIT_FRAMES);
    return run;
}

FrameList frames_parse(Arena *arena, const char *text, FilmLength film) {
    FrameList frames = {0};
    const Strings parts = text_split(arena, text, ',');
    EACH (part, parts) PUSH(arena, frames, parse_run(arena, *part, film));
    if (frames_count(frames) > LIMIT_FRAMES)
        reject(arena, SV_INPUT, "--frames names more than the limit of %d frames", LIMIT_FRAMES);
    return frames;
}

/* The finest rate lets by every range of times that could be valid. */
void frames_check(Arena *arena, const char *text) {
    frames_parse(arena, text, (FilmLength){.step = ratio(1, 1000)});
}

FrameList frames_at_time(Arena *arena, Rational time, Rational step) {
    const int64_t frame = ratio_floor(ratio_div(time, step));
    if (frame < 0) reject(arena, SV_USAGE, "--time cannot be negative; use --start for that");
    if (frame >= LIMIT_FRAMES)
        reject(arena, SV_INPUT, "--time is past the limit of %d frames", LIMIT_FRAMES);
    return frames_run(arena, frame, 1);
}
