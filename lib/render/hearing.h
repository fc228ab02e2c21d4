/* Sound as each host shows it to a shader. */
#pragma once

#include "scene/sizes.h"

/* Fills in 8-bit RGBA, for any layout that is not of magnitudes. */
void audio_texels(const SpectrumRows *rows, AudioLayout layout, Extent extent, uint8_t *texels);
/* Fills in float RGBA, for a layout that is. */
bool magnitude_texels(Spectrum *spectrum, Rational time, AudioLayout layout, Extent extent,
                      float *texels);
/* FEED_VOLUME's number, or FEED_BANDS's three. */
bool sound_levels(Spectrum *spectrum, Rational time, Feed feed, double *numbers);
