#include "encode/yuv420.h"

/* Columns are taken this many at a time, so that the rows in hand stay in the first cache. */
enum { RUN = 2048 };

/* What red, green and blue weigh, in 32768ths. */
typedef struct {
    int32_t red, green, blue, offset;
} Weights;

/* BT.709 with luma from 16 to 235 and chroma from 16 to 240. */
static const Weights luma = {5983, 20127, 2032, 16}, blue_difference = {-3298, -11094, 14392, 128},
                     red_difference = {14392, -13073, -1320, 128};

/* In 64ths of a level. */
static inline int32_t weighed(Weights w, const uint8_t *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) word = __builtin_bswap32(word);
    return (w.red * (int32_t)(word & 0xff) + w.green * (int32_t)(word >> 8 & 0xff) +
            w.blue * (int32_t)(word >> 16 & 0xff) + (w.offset << 15) + (1 << 8)) >>
           9;
}

FOR_EACH_CPU static void convert_luma(const uint8_t *restrict row, uint8_t *restrict out,
                                      int count) {
    for (int x = 0; x < count; x++) out[x] = (uint8_t)((weighed(luma, row + 4 * x) + 32) >> 6);
}

/* A run of one row's chroma at half the width, in 128ths of a level. */
typedef struct {
    int16_t blue[RUN / 2], red[RUN / 2];
} ChromaRow;

/* Each sample lies on an even pixel, and takes a quarter from either neighbour. */
FOR_EACH_CPU static void halve_chroma(const uint8_t *restrict row, const uint8_t *restrict before,
                                      int count, ChromaRow *restrict out) {
    int16_t blue[RUN + 2], red[RUN + 2];
    blue[0] = (int16_t)weighed(blue_difference, before);
    red[0] = (int16_t)weighed(red_difference, before);
    for (int x = 0; x < count; x++) {
        blue[x + 1] = (int16_t)weighed(blue_difference, row + 4 * x);
        red[x + 1] = (int16_t)weighed(red_difference, row + 4 * x);
    }
    for (int x = 0; x < count / 2; x++) {
        out->blue[x] =
            (int16_t)((uint16_t)(blue[2 * x] + 2 * blue[2 * x + 1] + blue[2 * x + 2]) >> 1);
        out->red[x] = (int16_t)((uint16_t)(red[2 * x] + 2 * red[2 * x + 1] + red[2 * x + 2]) >> 1);
    }
}

/* Each sample lies between the middle two of four rows. */
FOR_EACH_CPU static void blend_rows(const int16_t *restrict a, const int16_t *restrict b,
                                    const int16_t *restrict c, const int16_t *restrict d,
                                    uint8_t *restrict out, int count) {
    for (int x = 0; x < count; x++)
        out[x] = (uint8_t)((a[x] + 3 * (b[x] + c[x]) + d[x] + 512) >> 10);
}

/* The rows at the top and the bottom stand in for those beyond them. */
static void convert_columns(const Picture *picture, AVFrame *frame, int first, int count) {
    ChromaRow rows[4]; /* row y is at y + 1, modulo 4 */
    for (int y = -1; y <= picture->height; y++) {
        const uint8_t *row = picture_row(picture, CLAMP(y, 0, picture->height - 1)) + 4 * first;
        if (y >= 0 && y < picture->height)
            convert_luma(row, frame->data[0] + (ptrdiff_t)y * frame->linesize[0] + first, count);
        halve_chroma(row, first ? row - 4 : row, count, &rows[(y + 1) & 3]);
        if (y < 2 || y % 2) continue;
        const ChromaRow *a = &rows[(y - 2) & 3], *b = &rows[(y - 1) & 3], *c = &rows[y & 3],
                        *d = &rows[(y + 1) & 3];
        const ptrdiff_t half = y / 2 - 1;
        blend_rows(a->blue, b->blue, c->blue, d->blue,
                   frame->data[1] + half * frame->linesize[1] + first / 2, count / 2);
        blend_rows(a->red, b->red, c->red, d->red,
                   frame->data[2] + half * frame->linesize[2] + first / 2, count / 2);
    }
}

void yuv420_convert(const Picture *picture, AVFrame *frame) {
    for (int first = 0; first < picture->width; first += RUN)
        convert_columns(picture, frame, first, MIN(RUN, picture->width - first));
}
