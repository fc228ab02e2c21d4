/* Frame lists. */
#include "options/frames.h"
#include "../fuzz.h"
#include "base/bounds.h"

void fuzz(Trial *trial) {
    static const Rational steps[] = {{1, 60}, {1001, 30000}, {1, 100000}, {1000, 1}};
    const FilmLength film = {.step = steps[trial->size % 4], .frames = (int64_t)trial->size % 7};
    const FrameList frames = frames_parse(trial->arena, trial_text(trial), film);
    const int64_t count = frames_count(frames);
    PROMISE(count > 0 && count <= LIMIT_FRAMES);
    const int64_t places[] = {0, count / 2, count - 1};
    for (int i = 0; i < COUNT(places); i++) {
        const int64_t number = frames_at(frames, places[i]);
        PROMISE(number >= 0 && number < LIMIT_FRAMES && frames_include(frames, number));
        if (frames_are_contiguous(frames)) PROMISE(number == frames_at(frames, 0) + places[i]);
    }
}
