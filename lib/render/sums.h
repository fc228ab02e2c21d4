/* Arithmetic on runs of RGBA samples, in float. 8-bit samples keep their scale of 0 to 255. */
#pragma once

#include "render/studio.h"

/* Added to a mean before it is cut to a byte. The extra thousandth sends every half upwards. */
#define BYTE_ROUNDING 0.501F

/* `count` is in pixels, here and below. */
void samples_add(PixelType type, const void *samples, float *sums, size_t count);
/* Writes sums x weight as samples. */
void samples_store(PixelType type, const float *sums, float weight, void *samples, size_t count);
/* Float samples as bytes that are roughly even to the eye, for finding edges. */
void samples_to_bytes(const SamplePlan *plan, const float *samples, uint8_t *bytes, size_t count);
/* Turns averaged float samples into the band's pixels. The two may be the same memory. */
void samples_resolve(const SamplePlan *plan, const float *samples, void *pixels, PixelType type,
                     size_t count);
