#include "watch/frame.h"

#include <math.h>

void preview_frame_set(PreviewFrame *frame, Size size, Builder pixels) {
    frame->size = size;
    replace_bytes(&frame->pixels, built(&pixels), (size_t)pixels.count);
}

Size size_to_fit(Size shape, Size room) {
    const double scale = fmin((double)room.width / shape.width, (double)room.height / shape.height);
    return (Size){(int)fmax(1, round(scale * shape.width)),
                  (int)fmax(1, round(scale * shape.height))};
}

/* The source pixels from `first` up to `end` lie under one pixel of the result. */
typedef struct {
    int first, end;
} Span;

static Span span_under(int place, int count, int source_count) {
    const int first = place * source_count / count, end = (place + 1) * source_count / count;
    return (Span){first, end > first ? end : first + 1};
}

static void average(const PreviewFrame *frame, Span columns, Span rows, int backdrop,
                    uint8_t *rgb) {
    int64_t sums[3] = {0};
    for (int y = rows.first; y < rows.end; y++)
        for (int x = columns.first; x < columns.end; x++) {
            const uint8_t *rgba =
                (const uint8_t *)frame->pixels.at + 4 * (y * frame->size.width + x);
            for (int c = 0; c < 3; c++) sums[c] += rgba[c] * rgba[3] + backdrop * (255 - rgba[3]);
        }
    const int64_t weight = 255LL * (columns.end - columns.first) * (rows.end - rows.first);
    for (int c = 0; c < 3; c++) rgb[c] = (uint8_t)((sums[c] + weight / 2) / weight);
}

uint8_t *preview_frame_flatten(Arena *arena, const PreviewFrame *frame, Size size) {
    uint8_t *rgb = NEW_ARRAY(arena, uint8_t, 3 * size.width * size.height);
    const int square = size.width / 32 + 1;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            average(frame, span_under(x, size.width, frame->size.width),
                    span_under(y, size.height, frame->size.height),
                    (x / square + y / square) % 2 ? 102 : 153, rgb + 3 * (y * size.width + x));
    return rgb;
}
