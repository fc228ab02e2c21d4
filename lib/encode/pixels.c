#include "encode/pixels.h"

/* Far enough for a chroma sample's filter, and then for a player's. */
enum { BLEED_REACH = 4, UNREACHED = 255 };

/* NaN gives 0. */
static inline float unit(float value) {
    const float positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

void row_to_unit_floats(const Picture *picture, int row, float *rgba) {
    const uint8_t *bytes = picture_row(picture, row);
    const float *floats = (const float *)bytes;
    const int count = picture->width * 4;
    if (picture->type == PIXELS_U8)
        for (int i = 0; i < count; i++) rgba[i] = (float)bytes[i] * (1.0f / 255);
    else
        for (int i = 0; i < count; i++) rgba[i] = unit(floats[i]);
}

static inline int level(float value, float rounding, int top) {
    const int rounded = (int)(unit(value) * (float)top + rounding);
    return MIN(rounded, top);
}

const uint8_t *row_at_depth(const Picture *picture, int row, int y, int depth, bool dither,
                            uint8_t *scratch) {
    const uint8_t *bytes = picture_row(picture, row);
    if (pixel_size(picture->type) * 2 == (size_t)depth) return bytes;
    const float *floats = (const float *)bytes;
    uint16_t *wide = (uint16_t *)scratch;
    const int count = picture->width * 4;
    if (depth == 8)
        for (int i = 0; i < count; i++)
            scratch[i] = (uint8_t)level(floats[i], rounding_at(dither, i / 4, y), UINT8_MAX);
    else
        for (int i = 0; i < count; i++)
            wide[i] = (uint16_t)level(floats[i], rounding_at(dither, i / 4, y), UINT16_MAX);
    return scratch;
}

static bool is_visible(const uint8_t *pixel, PixelType type) {
    return type == PIXELS_U8 ? pixel[3] > 0 : ((const float *)pixel)[3] > 0;
}

/* Colours the pixels that touch one coloured in an earlier round. */
static void bleed_round(const Picture *picture, uint8_t *distance, uint8_t round) {
    const int width = picture->width, height = picture->height;
    const ptrdiff_t size = (ptrdiff_t)pixel_size(picture->type);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, distance++) {
            if (*distance != UNREACHED) continue;
            const ptrdiff_t source = x > 0 && distance[-1] < round               ? -size
                                     : x < width - 1 && distance[1] < round      ? size
                                     : y > 0 && distance[-width] < round         ? -picture->stride
                                     : y < height - 1 && distance[width] < round ? picture->stride
                                                                                 : 0;
            if (!source) continue;
            uint8_t *pixel = picture_row(picture, y) + x * size;
            memcpy(pixel, pixel + source, (size_t)size / 4 * 3);
            *distance = round;
        }
}

void bleed_colour(const Picture *from, const Picture *to, uint8_t *distance) {
    const size_t size = pixel_size(from->type), width = (size_t)from->width;
    for (int y = 0; y < from->height; y++) {
        const uint8_t *row = memcpy(picture_row(to, y), picture_row(from, y), size * width);
        for (size_t x = 0; x < width; x++)
            distance[(size_t)y * width + x] =
                is_visible(row + x * size, from->type) ? 0 : UNREACHED;
    }
    for (int round = 1; round <= BLEED_REACH; round++) bleed_round(to, distance, (uint8_t)round);
}
