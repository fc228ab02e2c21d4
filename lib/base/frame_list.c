#include "base/frame_list.h"

FrameList frames_run(Arena *arena, int64_t first, int64_t count) {
    FrameList frames = {0};
    PUSH(arena, frames, (FrameRun){first, count, 1});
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
