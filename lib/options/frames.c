#include "options/frames.h"

#include "base/bounds.h"
#include "base/text.h"
#include "options/values.h"

/* 5s-10s: the frames whose times lie in the range, its end left out. */
static bool parse_times(const char *from, const char *to, Rational step, FrameRun *run) {
    Rational start, end;
    if (!parse_time(from, &start) || !parse_time(to ? to : from, &end)) return false;
    run->first = ratio_ceil(ratio_div(start, step));
    run->count = to ? ratio_ceil(ratio_div(end, step)) - run->first : 1;
    return true;
}

static bool parse_numbered(const char *from, char *to, FrameRun *run) {
    char *stride = to ? strpbrk(to, "xX:") : NULL;
    if (stride) *stride++ = 0;
    int64_t last = 0;
    if (!parse_integer(from, &run->first) || !parse_integer(to ? to : from, &last)) return false;
    if (stride && (!parse_integer(stride, &run->step) || run->step < 1)) return false;
    run->count = last < run->first ? 0 : (last - run->first) / run->step + 1;
    return true;
}

static FrameRun parse_run(Arena *arena, const char *text, Rational step) {
    char *from = text_trim(arena, text), *to = strchr(from, '-');
    if (to) *to++ = 0;
    FrameRun run = {.step = 1};
    const bool timed = strpbrk(from, "sS:") || (to && strpbrk(to, "sS"));
    if (!(timed ? parse_times(from, to, step, &run) : parse_numbered(from, to, &run)))
        reject(arena, SV_USAGE,
               "--frames: cannot read '%s'; write frames as 100-110, 0-99x5, 1,7,30-40 or 5s-10s",
               text);
    if (run.count < 1)
        reject(arena, SV_USAGE, "--frames: '%s' holds no frame; put the earlier end first", text);
    if (run.first + (run.count - 1) * run.step >= LIMIT_FRAMES)
        reject(arena, SV_INPUT, "--frames: '%s' is past the limit of %d frames", text,
               LIMIT_FRAMES);
    return run;
}

FrameList frames_parse(Arena *arena, const char *text, Rational step) {
    FrameList frames = {0};
    const Strings parts = text_split(arena, text, ',');
    EACH (part, parts) PUSH(arena, frames, parse_run(arena, *part, step));
    if (frames_count(frames) > LIMIT_FRAMES)
        reject(arena, SV_INPUT, "--frames names more than the limit of %d frames", LIMIT_FRAMES);
    return frames;
}
