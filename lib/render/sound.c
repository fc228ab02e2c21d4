/* The sound pass: one stereo sample for each pixel of a block. */
#include "render/state.h"

enum { SOUND_WIDTH = 512, SOUND_ROWS = 128, SOUND_BLOCK = SOUND_WIDTH * SOUND_ROWS };

static bool shade_block(Renderer *r, int64_t first) {
    const Rect all = {0, 0, SOUND_WIDTH, SOUND_ROWS};
    const Moment moment = {first, ratio(first, SOUND_SAMPLE_RATE), r->scene->step, whole(0),
                           r->scene->size};
    r->sound_first = -1;
    if (!r->sound_block) r->sound_block = allocate(r->log, SOUND_BLOCK, pixel_size(PIXELS_F32));
    if (!r->sound_block ||
        !surface_resize(r->device, &r->sound, GL_TEXTURE_2D, GL_RGBA32F, all.width, all.height))
        return false;
    PassState *state = r->image + 1;
    Program *program = use_pass(r, state, VARIANT_PLAIN, &moment);
    if (!program) return false;
    surface_zero(r->gl, &r->sound);
    if (!draw_rect(r, state->pass, program, all, 0, 0, (const float[]){0, 0}, moment.resolution))
        return false;
    surface_read(r->gl, all, PIXELS_F32, all.width, r->sound_block);
    r->sound_first = first;
    return device_is_well(r->device);
}

static float playable(float sample) { return sample >= -1 ? MIN(sample, 1) : sample < 0 ? -1 : 0; }

bool renderer_sound(Renderer *r, int64_t first, int count, float *stereo) {
    for (int64_t sample = first; sample < first + count; sample++, stereo += 2) {
        stereo[0] = stereo[1] = 0;
        if (sample < 0) continue;
        const int64_t within = sample % SOUND_BLOCK;
        if (sample - within != r->sound_first && !shade_block(r, sample - within)) return false;
        for (int side = 0; side < 2; side++)
            stereo[side] = playable(r->sound_block[4 * within + side]);
    }
    return true;
}
