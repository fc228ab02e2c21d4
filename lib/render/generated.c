#include "render/generated.h"

#include <math.h>

static uint8_t random_byte(int x, int y, int salt) {
    uint32_t h = ((uint32_t)x & 255U) | ((uint32_t)y & 255U) << 8 | (uint32_t)salt << 16;
    for (int round = 0; round < 3; round++) h = (h ^ h >> 15) * 0x9e3779b1U + 0x7f4a7c15U;
    return (uint8_t)(h >> 24);
}

/* Green and alpha repeat red and blue at an offset of (37, 17). The web's stock noise does too,
 * and many shaders get two slices of 3D noise from one fetch by it. */
static void noise_texel(int x, int y, int layer, uint8_t *texel) {
    for (int c = 0; c < 4; c++)
        texel[c] = random_byte(x - 37 * (c & 1), y - 17 * (c & 1), 2 * layer + c / 2);
}

static uint8_t as_byte(double value) { return (uint8_t)lround(255 * fmin(fmax(value, 0), 1)); }

/* Soft checks with some grain, which repeat without a seam. */
static void pattern_texel(int x, int y, int face, uint8_t *texel) {
    const double turn = 2 * M_PI / 256, check = (x / 32 + y / 32) % 2 ? 0.08 : -0.08;
    const double grain = (random_byte(x, y, face) - 128) / 2048.0;
    for (int c = 0; c < 3; c++)
        texel[c] = as_byte(0.5 + check + grain +
                           0.15 * (sin(x * turn + 2 * c + face) + cos(y * turn + c)));
    texel[3] = 255;
}

void generate_texels(const Texture *texture, Extent extent, int face, uint8_t *texels) {
    for (int z = 0; z < extent.depth; z++)
        for (int y = 0; y < extent.height; y++)
            for (int x = 0; x < extent.width; x++, texels += 4) {
                if (texture->kind == TEXTURE_NOISE)
                    noise_texel(x, y, z + face, texels);
                else if (texture->kind == TEXTURE_PATTERN)
                    pattern_texel(x, y, face, texels);
                else
                    memcpy(texels, (const uint8_t[]){0, 0, 0, 255}, 4); /* no key is down */
            }
}

/* Two beats a second over a spectrum that falls with frequency. */
void generate_beat(Rational time, SpectrumRows *rows) {
    const double seconds = ratio_value(time), beat = exp(-5 * (2 * seconds - floor(2 * seconds)));
    for (int i = 0; i < SPECTRUM_WIDTH; i++) {
        const double along = (double)i / SPECTRUM_WIDTH;
        rows->levels[i] = as_byte((0.55 + 0.3 * beat) * (1 - 0.8 * sqrt(along)) +
                                  0.08 * sin(60 * along + 3 * seconds) * sin(17 * along - seconds));
        rows->wave[i] = as_byte(0.5 + (0.1 + 0.2 * beat) * sin(25 * along + 40 * seconds) +
                                0.05 * sin(140 * along));
    }
}
