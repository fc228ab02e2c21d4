#include "base/frame_list.h"

#include "base/text.h"

#include <inttypes.h>

FrameList frames_run(Arena *arena, int64_t first, int64_t count) {
    FrameList frames = {0};
    PUSH(arena, frames, (FrameRun){first, count, 1});
    return frames;
}

FrameList frames_first_middle_last(Arena *arena, int64_t count) {
    FrameList frames = frames_run(arena, 0, 1);
    if (count > 2) frames_add(arena, &frames, count / 2);
    if (count > 1) frames_add(arena, &frames, count - 1);
    return frames;
}

int64_t frames_count(FrameList frames) {
    int64_t count = 0;
    EACH (run, frames) count += run->count;
    return count;
}

int64_t frames_at(FrameList frames, int64_t place) {
    EACH (run, frames) {
        if (place < run->count) return run->first + place * run->step;
        place -= run->count;
    }
    return -1;
}

bool frames_are_contiguous(FrameList frames) {
    int64_t next = frames_at(frames, 0);
    EACH (run, frames) {
        if (run->first != next || (run->step != 1 && run->count > 1)) return false;
        next += run->count;
    }
    return true;
}

bool frames_include(FrameList frames, int64_t number) {
    EACH (run, frames) {
        const int64_t offset = number - run->first;
        if (offset >= 0 && offset % run->step == 0 && offset / run->step < run->count) return true;
    }
    return false;
}

void frames_add(Arena *arena, FrameList *frames, int64_t number) {
    FrameRun *last = frames->count ? &frames->at[frames->count - 1] : NULL;
    if (last && last->count == 1 && number > last->first) last->step = number - last->first;
    if (last && number == last->first + last->count * last->step)
        last->count++;
    else
        PUSH(arena, *frames, (FrameRun){number, 1, 1});
}

const char *frames_text(Arena *arena, FrameList frames) {
    Builder text = {0};
    EACH (run, frames)
        append_format(arena, &text, "%s%" PRId64 "-%" PRId64 "x%" PRId64, text.count ? "," : "",
                      run->first, run->first + (run->count - 1) * run->step, run->step);
    return built(&text);
}

FrameList frames_between(Arena *arena, FrameList frames, int64_t first, int64_t count) {
    FrameList part = {0};
    EACH (run, frames) {
        const int64_t skipped = MIN(first, run->count), taken = MIN(count, run->count - skipped);
        if (taken)
            PUSH(arena, part, (FrameRun){run->first + skipped * run->step, taken, run->step});
        first -= skipped;
        count -= taken;
    }
    return part;
}

FrameList frames_of_text(Arena *arena, const char *text) {
    FrameList frames = {0};
    for (char *end; *text; text = end + (*end == ',')) {
        const int64_t first = strtoll(text, &end, 10), last = strtoll(end + 1, &end, 10);
        const int64_t step = strtoll(end + 1, &end, 10);
        PUSH(arena, frames, (FrameRun){first, (last - first) / step + 1, step});
    }
    return frames;
}
