#include "render/sums.h"

#include <math.h>

/* The floor that a device puts under alpha, with room for rounding. */
#define CLEAR 1e-7F

FOR_EACH_CPU void samples_add(PixelType type, const void *restrict samples, float *restrict sums,
                              size_t count) {
    const uint8_t *bytes = samples;
    const float *floats = samples;
    if (type == PIXELS_U8)
        for (size_t i = 0; i < 4 * count; i++) sums[i] += (float)bytes[i];
    else
        for (size_t i = 0; i < 4 * count; i++) sums[i] += floats[i];
}

FOR_EACH_CPU void samples_store(PixelType type, const float *restrict sums, float weight,
                                void *restrict samples, size_t count) {
    uint8_t *bytes = samples;
    float *floats = samples;
    if (type == PIXELS_U8)
        for (size_t i = 0; i < 4 * count; i++)
            bytes[i] = (uint8_t)(int)(sums[i] * weight + BYTE_ROUNDING);
    else
        for (size_t i = 0; i < 4 * count; i++) floats[i] = sums[i] * weight;
}

void samples_to_bytes(const SamplePlan *plan, const float *restrict samples,
                      uint8_t *restrict bytes, size_t count) {
    if (plan->linear)
        for (size_t i = 0; i < 4 * count; i++)
            bytes[i] = (uint8_t)(int)(sqrtf(samples[i]) * 255 + 0.5F);
    else
        for (size_t i = 0; i < 4 * count; i++) bytes[i] = (uint8_t)(int)(samples[i] * 255 + 0.5F);
}

static float to_display(float light) {
    return light <= 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

void samples_resolve(const SamplePlan *plan, const float *samples, void *pixels, PixelType type,
                     size_t count) {
    if (type == PIXELS_F32 && !plan->premultiplied && !plan->linear) {
        memmove(pixels, samples, count * pixel_size(type));
        return;
    }
    for (size_t i = 0; i < count; i++, samples += 4) {
        const float alpha = samples[3], scale = plan->premultiplied && alpha > 0 ? 1 / alpha : 1;
        float color[4] = {samples[0] * scale, samples[1] * scale, samples[2] * scale,
                          alpha > CLEAR ? MIN(alpha, 1) : 0};
        for (int c = 0; plan->linear && c < 3; c++) color[c] = to_display(color[c]);
        if (type == PIXELS_F32)
            memcpy((float *)pixels + 4 * i, color, sizeof color);
        else
            for (size_t c = 0; c < 4; c++)
                ((uint8_t *)pixels)[4 * i + c] = (uint8_t)(CLAMP(color[c], 0, 1) * 255 + 0.505F);
    }
}
