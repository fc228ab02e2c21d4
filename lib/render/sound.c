#include "render/sound.h"

#include "render/tiles.h"

enum { SOUND_WIDTH = 512, SOUND_ROWS = 128, SOUND_BLOCK = SOUND_WIDTH * SOUND_ROWS };

static bool shade_block(Feeder *feeder, SoundBlock *block, int64_t first) {
    Studio *studio = feeder->studio;
    const Moment moment = {.frame = first,
                           .time = ratio(first, SOUND_SAMPLE_RATE),
                           .delta = studio->scene->step,
                           .media_time = whole(0),
                           .resolution = studio->scene->size};
    block->first = -1;
    if (!block->pixels) block->pixels = allocate(studio->log, SOUND_BLOCK, pixel_size(PIXELS_F32));
    if (!block->pixels || !feed_pass(feeder, studio->passes.count - 1, moment) ||
        !shade_tiles(studio, (Rect){0, 0, SOUND_WIDTH, SOUND_ROWS}, COVER_CENTRES,
                     (SampleRows){(uint8_t *)block->pixels, SOUND_WIDTH}, PIXELS_F32))
        return false;
    block->first = first;
    return studio->device->call->check(studio->device, false) && may_continue(studio->log);
}

static float playable(float sample) { return sample >= -1 ? MIN(sample, 1) : sample < 0 ? -1 : 0; }

bool shade_sound(Feeder *feeder, SoundBlock *block, int64_t first, int count, float *stereo) {
    for (int64_t sample = first; sample < first + count; sample++, stereo += 2) {
        stereo[0] = stereo[1] = 0;
        if (sample < 0) continue;
        const int64_t within = sample % SOUND_BLOCK, start = sample - within;
        if ((!block->pixels || start != block->first) && !shade_block(feeder, block, start))
            return false;
        for (int side = 0; side < 2; side++)
            stereo[side] = playable(block->pixels[4 * within + side]);
    }
    return true;
}
