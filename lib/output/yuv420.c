/* The conversion that nearly every video needs, in integers that the compiler vectorises. */
#include "output/convert.h"

#define INLINE static inline __attribute__((always_inline))

/* BT.709 at limited range, times 65536. Each row of chroma weights sums to zero. */
enum {
    Y_RED = 11966,
    Y_GREEN = 40254,
    Y_BLUE = 4064,
    U_RED = -6596,
    U_GREEN = -22188,
    U_BLUE = 28784,
    V_RED = 28784,
    V_GREEN = -26145,
    V_BLUE = -2639,
};

/* Red lies in the low byte whatever the machine's byte order. */
INLINE uint32_t pixel_at(const uint8_t *row, ptrdiff_t x) {
    uint32_t pixel;
    memcpy(&pixel, row + 4 * x, sizeof pixel);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(pixel) : pixel;
}

INLINE void luma_row(const uint8_t *restrict row, uint8_t *restrict luma, ptrdiff_t width) {
    for (ptrdiff_t x = 0; x < width; x++) {
        const uint32_t pixel = pixel_at(row, x);
        luma[x] = (uint8_t)((Y_RED * (pixel & 255) + Y_GREEN * (pixel >> 8 & 255) +
                             Y_BLUE * (pixel >> 16 & 255) + (16 << 16) + (1 << 15)) >>
                            16);
    }
}

/* Two rows under the weights 1, 2, 1. `mask` leaves each channel room to grow. */
INLINE uint32_t filtered(const uint8_t *upper, const uint8_t *lower, ptrdiff_t left, ptrdiff_t x,
                         uint32_t mask) {
    return (pixel_at(upper, left) & mask) + (pixel_at(lower, left) & mask) +
           2 * ((pixel_at(upper, x) & mask) + (pixel_at(lower, x) & mask)) +
           (pixel_at(upper, x + 1) & mask) + (pixel_at(lower, x + 1) & mask);
}

INLINE void chroma_at(const uint8_t *upper, const uint8_t *lower, ptrdiff_t left, ptrdiff_t x,
                      uint8_t *u, uint8_t *v) {
    const uint32_t red_and_blue = filtered(upper, lower, left, x, 0x00FF00FF);
    const int red = (int)(red_and_blue & 0xFFFF), blue = (int)(red_and_blue >> 16);
    const int green = (int)(filtered(upper, lower, left, x, 0xFF00) >> 8);
    const int bias = (128 << 19) + (1 << 18); /* the filter's weights add three bits */
    *u = (uint8_t)((U_RED * red + U_GREEN * green + U_BLUE * blue + bias) >> 19);
    *v = (uint8_t)((V_RED * red + V_GREEN * green + V_BLUE * blue + bias) >> 19);
}

INLINE void chroma_row(const uint8_t *restrict upper, const uint8_t *restrict lower,
                       uint8_t *restrict u, uint8_t *restrict v, ptrdiff_t count) {
    chroma_at(upper, lower, 0, 0, u, v);
    for (ptrdiff_t i = 1; i < count; i++) chroma_at(upper, lower, 2 * i - 1, 2 * i, u + i, v + i);
}

INLINE uint8_t *plane_row(const AVFrame *frame, int plane, int y) {
    return frame->data[plane] + (ptrdiff_t)frame->linesize[plane] * y;
}

INLINE void convert_rows(const Picture *picture, AVFrame *frame) {
    for (int y = 0; y < picture->height; y += 2) {
        const uint8_t *upper = picture_row(picture, y), *lower = picture_row(picture, y + 1);
        luma_row(upper, plane_row(frame, 0, y), picture->width);
        luma_row(lower, plane_row(frame, 0, y + 1), picture->width);
        chroma_row(upper, lower, plane_row(frame, 1, y / 2), plane_row(frame, 2, y / 2),
                   picture->width / 2);
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void convert_rows_avx2(const Picture *picture,
                                                              AVFrame *frame) {
    convert_rows(picture, frame);
}
#endif

void convert_to_yuv420(const Picture *picture, AVFrame *frame) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        convert_rows_avx2(picture, frame);
        return;
    }
#endif
    convert_rows(picture, frame);
}
