/* Textures that come from no file. */
#pragma once

#include "scene/sizes.h"

/* One face, as 8-bit RGBA. */
void generate_texels(const Texture *texture, Extent extent, int face, uint8_t *texels);
void generate_beat(Rational time, SpectrumRows *rows);
