#include "stock/figures.h"

#include "stock/field.h"

#include <math.h>

/* A line with round ends, in texels. */
typedef struct {
    float x, y, to_x, to_y, radius;
} Stroke;

static float distance_to(Stroke s, float x, float y) {
    const float dx = s.to_x - s.x, dy = s.to_y - s.y;
    const float along = ((x - s.x) * dx + (y - s.y) * dy) / (dx * dx + dy * dy + 1e-6F);
    const float u = x - s.x - dx * CLAMP(along, 0, 1), v = y - s.y - dy * CLAMP(along, 0, 1);
    return sqrtf(u * u + v * v);
}

/* It darkens towards its edge. A sprite's edge is hard, and outlined. */
static void draw_stroke(const Stock *stock, uint8_t *texels, Stroke s, const float *colour) {
    for (int y = 0; y < stock->size.height; y++)
        for (int x = 0; x < stock->size.width; x++, texels += 4) {
            const float inside = s.radius - distance_to(s, (float)x + 0.5F, (float)y + 0.5F);
            if (inside <= 0) continue;
            const bool is_hard = stock->look == LOOK_SPRITE;
            const float cover = is_hard ? 1 : MIN(inside, 1);
            const float light =
                is_hard ? (float)(inside > 1) : 0.5F + 0.6F * sqrtf(inside / s.radius);
            for (int c = 0; c < 3; c++)
                texels[c] =
                    nearest_level((float)texels[c] * (1 - cover) + colour[c] * light * cover);
            texels[3] = UINT8_MAX;
        }
}

static void fill(const Stock *stock, uint8_t *texels, uint8_t alpha) {
    for (int i = 0; i < stock->size.width * stock->size.height; i++, texels += 4) {
        for (int c = 0; c < 3; c++) texels[c] = nearest_level(stock->tones.mean[c]);
        texels[3] = alpha;
    }
}

/* Six frames of a trot, 40 texels apart. */
static void draw_sprite(const Stock *stock, uint8_t *texels) {
    fill(stock, texels, 0);
    for (int frame = 0; frame < 6; frame++) {
        const float x = 40 * (float)frame, bob = frame > 1 ? 1 : 0, step = (float)(frame % 3) - 1;
        const Stroke parts[] = {{x + 5, 15 + 3 * step, x + 10, 16, 2.2F},
                                {x + 13, 20, x + 12 + step, 25, 2.4F},
                                {x + 25, 20, x + 26 - step, 25, 2.4F},
                                {x + 17, 14 + bob, x + 22, 14 + bob, 9.5F},
                                {x + 28, 16 + bob, x + 29, 16 + bob, 6.5F}};
        for (int i = 0; i < COUNT(parts); i++)
            draw_stroke(stock, texels, parts[i], i == 3 ? stock->tones.light : stock->tones.tint);
    }
}

static void draw_person(const Stock *stock, uint8_t *texels) {
    static const float dark[] = {45, 35, 30};
    const float *clothes = stock->tones.light, *skin = stock->tones.tint;
    /* In heights of the picture, from the middle of its top. */
    const struct {
        Stroke stroke;
        const float *colour;
    } parts[] = {{{0, 0.24F, 0, 0.28F, 0.135F}, dark},
                 {{0, 0.4F, 0, 0.55F, 0.05F}, skin},
                 {{-0.16F, 0.62F, -0.3F, 0.95F, 0.065F}, clothes},
                 {{0.16F, 0.62F, 0.36F, 0.76F, 0.065F}, clothes},
                 {{0.37F, 0.74F, 0.44F, 0.48F, 0.045F}, skin},
                 {{0, 0.7F, 0, 1.2F, 0.2F}, clothes},
                 {{0, 0.28F, 0, 0.34F, 0.105F}, skin},
                 {{-0.05F, 0.29F, -0.035F, 0.29F, 0.012F}, dark},
                 {{0.035F, 0.29F, 0.05F, 0.29F, 0.012F}, dark},
                 {{-0.03F, 0.385F, 0.03F, 0.385F, 0.008F}, dark}};
    const float unit = (float)stock->size.height, middle = (float)stock->size.width / 2;
    fill(stock, texels, UINT8_MAX);
    for (int i = 0; i < COUNT(parts); i++) {
        const Stroke s = parts[i].stroke;
        draw_stroke(stock, texels,
                    (Stroke){middle + s.x * unit, s.y * unit, middle + s.to_x * unit, s.to_y * unit,
                             s.radius * unit},
                    parts[i].colour);
    }
}

void draw_figure(const Stock *stock, uint8_t *texels) {
    (stock->look == LOOK_SPRITE ? draw_sprite : draw_person)(stock, texels);
}
