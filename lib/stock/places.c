#include "stock/places.h"

#include <math.h>

typedef struct {
    float x, y, z; /* y is up */
} Vector;

typedef struct {
    float light, tint;
} Shade;

/* Light above 1 shows as white, and spreads where it is blurred. */
static const Shade sky = {3, 0};

static float fraction(float x) { return x - floorf(x); }
static float mix(float a, float b, float share) { return a + (b - a) * share; }
static float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vector scaled(Vector v, float by) { return (Vector){v.x * by, v.y * by, v.z * by}; }

static float cell_chance(float x, float y) {
    return chance((uint32_t)(int)floorf(x), (uint32_t)(int)floorf(y));
}

static float smooth_noise(float x, float y) {
    const float u = fraction(x), v = fraction(y), across = u * u * (3 - 2 * u);
    return mix(mix(cell_chance(x, y), cell_chance(x + 1, y), across),
               mix(cell_chance(x, y + 1), cell_chance(x + 1, y + 1), across), v * v * (3 - 2 * v));
}

static float rough_noise(float x, float y) {
    return 0.5F * smooth_noise(x, y) + 0.3F * smooth_noise(2.7F * y + 9, 2.7F * x) +
           0.2F * smooth_noise(7 * x, 7 * y + 9);
}

/* ---- Between two walls, which run along x at z = -1 and 1 ---- */

static Shade facade(float along, float up) {
    const float bay = fraction(3 * along), storey = fraction(2.5F * up);
    if (up < 0.5F)
        return bay < 0.35F ? (Shade){0.45F, 0}
                           : (Shade){0.12F, cell_chance(3 * along, 0) > 0.7F ? 1 : 0};
    if (bay > 0.4F && bay < 0.8F && storey > 0.35F && storey < 0.85F) return (Shade){0.15F, -0.2F};
    return (Shade){(storey < 0.1F ? 0.3F : 0.5F) + 0.1F * cell_chance(along, 1), 0.2F};
}

static Shade paving(Vector at) {
    return (Shade){0.38F + 0.12F * cell_chance(7 * (at.x + at.z), 11 * (at.x - at.z)), 0};
}

static Shade roadway(Vector at) {
    const float out = fabsf(at.z - 0.1F);
    if (out > 0.62F) return paving(at);
    if (out < 0.012F && fraction(2 * at.x) < 0.5F) return (Shade){0.8F, 0};
    if (out > 0.55F && out < 0.58F) return (Shade){0.6F, 1};
    return (Shade){0.28F + 0.1F * rough_noise(2 * at.x, 5 * at.z), -0.1F};
}

static Shade between_walls(Vector ray, float height, Shade (*ground)(Vector)) {
    const float eye = 0.3F, to_wall = 1 / MAX(fabsf(ray.z), 1e-3F);
    const float to_ground = ray.y < 0 ? -eye / ray.y : INFINITY, reach = MIN(to_wall, to_ground);
    const Vector at = scaled(ray, reach);
    if (eye + at.y > height) return sky;
    const Shade near = to_ground < to_wall ? ground(at) : facade(at.x, eye + at.y);
    /* Haze hides what would be finer than a texel. */
    const float haze = MIN(fabsf(at.x) / 14, 1);
    return (Shade){mix(near.light, 0.38F, haze), near.tint * (1 - haze)};
}

/* ---- Other places ---- */

static Shade hall(Vector ray) {
    const float out = MAX(fabsf(ray.x), fabsf(ray.z));
    if (-ray.y > 0.15F * out) {
        const Vector at = scaled(ray, 1 / ray.y);
        const bool is_inlay = fraction(1.5F * sqrtf(at.x * at.x + at.z * at.z)) < 0.2F;
        const float marble = is_inlay ? 0.3F : 0.5F + 0.25F * cell_chance(at.x + at.z, at.x - at.z);
        return (Shade){marble, 1};
    }
    const bool is_roof = ray.y > out, faces_x = fabsf(ray.x) > fabsf(ray.z);
    const Vector at = scaled(ray, 1 / MAX(out, ray.y));
    const float u = is_roof || !faces_x ? at.x : at.z, v = is_roof ? at.z : at.y;
    /* Windows line the nave and the transept. */
    if (ray.y > 0.3F * out && (is_roof || faces_x || ray.z < 0) && fabsf(u) < 0.2F &&
        fabsf(u) > 0.05F && fraction(3 * v) < 0.55F)
        return (Shade){8, -0.5F};
    return (Shade){0.3F * cell_chance(9 * u, 2 * v) + 0.4F * rough_noise(6 * u, 6 * v), 0.3F};
}

static Shade forest(Vector ray) {
    const float level = sqrtf(ray.x * ray.x + ray.z * ray.z) + 1e-6F;
    const float leaves = rough_noise(9 * ray.x + 5 * ray.y, 9 * ray.z - 7 * ray.y);
    if (ray.y < 0) return (Shade){0.05F + 0.2F * leaves, 0.3F};
    const float trunk = smooth_noise(14 * ray.x / level + 30, 14 * ray.z / level + 30);
    if (trunk > 0.68F + 0.2F * ray.y) return (Shade){0.1F + 0.2F * leaves, ray.x > 0.5F ? 1 : 0.3F};
    const float gap = CLAMP(3 * (leaves - 0.7F + 0.85F * MIN(ray.y, 0.45F)) + 0.6F, 0, 1);
    return (Shade){mix(0.3F * leaves, sky.light, gap * gap * gap), 0.12F * gap};
}

static Shade seen_along(Look look, Vector ray) {
    return look == LOOK_STREET  ? between_walls(ray, 2.2F, roadway)
           : look == LOOK_COURT ? between_walls(ray, 3.2F, paving)
           : look == LOOK_HALL  ? hall(ray)
                                : forest(ray);
}

/* ---- Looking around ---- */

/* Through a point of a face, given in texels, in GL's order. A photograph is the first face. */
static Vector ray_through(int face, int side, float x, float y) {
    const float s = 2 * x / (float)side - 1, t = 2 * y / (float)side - 1;
    const Vector rays[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                           {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    return scaled(rays[face], 1 / sqrtf(1 + s * s + t * t));
}

static Vector ray_of_texel(Field field, int index) {
    const int side = field.width, row = index / side;
    return ray_through(row / side, side, (float)(index % side) + 0.5F, (float)(row % side) + 0.5F);
}

/* Averages `grid` by `grid` rays in each texel. */
static void look_around(Look look, Sketch sketch, int grid) {
    const int side = sketch.light.width;
    for (int y = 0; y < sketch.light.height * grid; y++)
        for (int x = 0; x < side * grid; x++) {
            const int fine = side * grid, index = y / grid * side + x / grid;
            const Shade shade = seen_along(
                look, ray_through(y / fine, fine, (float)x + 0.5F, (float)(y % fine) + 0.5F));
            sketch.light.at[index] += shade.light / (float)(grid * grid);
            sketch.tint.at[index] += shade.tint;
        }
}

/* By direction and not by texel, so that the faces meet. */
static void blur_around(Arena *arena, Look look, Sketch sketch) {
    enum { SIDE = 12, COARSE = SIDE * SIDE * 6 };
    const Sketch sharp = {field_new(arena, SIDE, 6 * SIDE), field_new(arena, SIDE, 6 * SIDE)};
    look_around(look, sharp, 6);
    Vector *rays = NEW_ARRAY(arena, Vector, COARSE);
    for (int i = 0; i < COARSE; i++) rays[i] = ray_of_texel(sharp.light, i);
    for (int i = 0; i < sketch.light.width * sketch.light.height; i++) {
        const Vector ray = ray_of_texel(sketch.light, i);
        float total = 0, light = 0, tint = 0;
        for (int from = 0; from < COARSE; from++) {
            const float near = dot(ray, rays[from]) - 0.95F;
            if (near <= 0) continue;
            total += near * near;
            light += near * near * sharp.light.at[from];
            tint += near * near * sharp.tint.at[from];
        }
        sketch.light.at[i] = light / total;
        sketch.tint.at[i] = tint / total;
    }
}

void sketch_place(Arena *arena, const Stock *stock, Sketch sketch) {
    if (stock->is_blurred)
        blur_around(arena, stock->look, sketch);
    else
        look_around(stock->look, sketch, stock->shape == SHAPE_CUBE ? 1 : 2);
    for (int i = 0; i < sketch.light.width * sketch.light.height; i++)
        sketch.light.at[i] = MIN(sketch.light.at[i], 1);
}
