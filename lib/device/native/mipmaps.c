#include "device/native/mipmaps.h"

#include "base/color.h"

static Color read_color(const ImageLevel *level, const uint8_t *texel) {
    return level->texel == sizeof(Color) ? color_of_floats(texel)
                                         : color_of_bytes(texel) * (1.0F / 255);
}

static void write_color(const ImageLevel *level, uint8_t *texel, Color color) {
    if (level->texel == sizeof color) {
        memcpy(texel, &color, sizeof color);
        return;
    }
    /* The sum has the nearest byte in its lowest bits. A quarter of all means are halves, and on
     * this scale each goes the way that it does on llvmpipe, so a dithered picture is the same. */
    const ColorBits rounded = (ColorBits)(color * (255.0F / 256) + 0x1p15F);
    for (int c = 0; c < 4; c++) texel[c] = (uint8_t)rounded[c];
}

/* ---- Levels: each texel is the level before, filtered linearly at its centre ---- */

typedef struct {
    ptrdiff_t first, step; /* in bytes */
    float weight;
} Pair;

static Pair pair_for(int at, int to_side, int from_side, ptrdiff_t step) {
    if (from_side == 2 * to_side) return (Pair){2 * at * step, step, 0.5F};
    const double centre = (at + 0.5) * from_side / to_side - 0.5;
    const int first = (int)centre;
    return (Pair){first * step, first + 1 < from_side ? step : 0, (float)(centre - first)};
}

static Color between(Color a, Color b, float weight) { return a + (b - a) * weight; }

static inline Color filtered(const ImageLevel *from, const uint8_t *slice, Pair x, Pair y) {
    const uint8_t *lower = slice + y.first + x.first, *upper = lower + y.step;
    return between(between(read_color(from, lower), read_color(from, lower + x.step), x.weight),
                   between(read_color(from, upper), read_color(from, upper + x.step), x.weight),
                   y.weight);
}

static void shrink(const ImageLevel *from, const ImageLevel *to) {
    for (int z = 0; z < to->extent.depth; z++) {
        const Pair deep = pair_for(z, to->extent.depth, from->extent.depth, from->slice);
        const uint8_t *slice = from->first + deep.first;
        for (int y = 0; y < to->extent.height; y++) {
            const Pair up = pair_for(y, to->extent.height, from->extent.height, from->row);
            for (int x = 0; x < to->extent.width; x++) {
                const Pair across = pair_for(x, to->extent.width, from->extent.width, from->texel);
                Color color = filtered(from, slice, across, up);
                if (deep.step)
                    color =
                        between(color, filtered(from, slice + deep.step, across, up), deep.weight);
                write_color(to, texel_at(to, x, y, z), color);
            }
        }
    }
}

/* ---- A cube's borders ---- */

/* Each face's directions: across it, up it, and out of it. */
static const int face_axes[CUBE_FACES][3][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

/* Copies the neighbouring face's texel to (x, y), which is just off this one. Lengths are in half
 * texels from the cube's centre, so that all are whole. */
static void copy_from_neighbour(const ImageLevel faces[CUBE_FACES], int face, int x, int y) {
    const int side = faces->extent.width, own[3] = {2 * x + 1 - side, 2 * y + 1 - side, side};
    for (int other = 0; other < CUBE_FACES; other++) {
        int seen[3] = {0};
        for (int axis = 0; axis < 3; axis++)
            for (int k = 0; k < 9; k++)
                seen[axis] +=
                    own[k / 3] * face_axes[face][k / 3][k % 3] * face_axes[other][axis][k % 3];
        if (seen[2] <= side) continue;
        const int from_x = CLAMP((seen[0] + side) / 2, 0, side - 1);
        const int from_y = CLAMP((seen[1] + side) / 2, 0, side - 1);
        memcpy(texel_at(&faces[face], x, y, 0), texel_at(&faces[other], from_x, from_y, 0),
               (size_t)faces->texel);
    }
}

/* Three faces meet at a corner, so the fourth texel there is their mean. */
static void fill_corner(const ImageLevel *face, int x, int y) {
    const int inner_x = x < 0 ? 0 : x - 1, inner_y = y < 0 ? 0 : y - 1;
    const Color sum = read_color(face, texel_at(face, inner_x, inner_y, 0)) +
                      read_color(face, texel_at(face, x, inner_y, 0)) +
                      read_color(face, texel_at(face, inner_x, y, 0));
    write_color(face, texel_at(face, x, y, 0), sum / 3);
}

static void fill_borders(const ImageLevel faces[CUBE_FACES]) {
    const int side = faces->extent.width, edges[] = {-1, side};
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int i = 0; i < 2 * side; i++) {
            copy_from_neighbour(faces, face, i / 2, edges[i % 2]);
            copy_from_neighbour(faces, face, edges[i % 2], i / 2);
        }
        for (int i = 0; i < 4; i++) fill_corner(&faces[face], edges[i % 2], edges[i / 2]);
    }
}

void image_complete(const Image *image) {
    for (int level = 0; level < (int)image->view.facts[FACT_LEVELS]; level++) {
        ImageLevel faces[CUBE_FACES];
        for (int face = 0; face < image_faces(image); face++) {
            faces[face] = image_level(image, level, face);
            if (!level) continue;
            const ImageLevel larger = image_level(image, level - 1, face);
            shrink(&larger, &faces[face]);
        }
        if (image_faces(image) == CUBE_FACES) fill_borders(faces);
    }
}
