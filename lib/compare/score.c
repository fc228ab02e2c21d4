#include "compare/score.h"

#include <math.h>

enum { DIFFERENCE_GAIN = 8 };

static double channel_at(const Picture *picture, int y, int index) {
    const void *row = picture_row(picture, y);
    if (picture->type == PIXELS_U8) return ((const uint8_t *)row)[index] / (double)UINT8_MAX;
    if (picture->type == PIXELS_U16) return ((const uint16_t *)row)[index] / (double)UINT16_MAX;
    return ((const float *)row)[index];
}

/* A NaN or an infinity on one side only is as wrong as black for white. */
static double distance(double got, double want) {
    if (got == want || (isnan(got) && isnan(want))) return 0;
    return isfinite(got - want) ? fabs(got - want) : 1;
}

static bool are_identical(const Picture *got, const Picture *want) {
    return got->type == want->type &&
           memcmp(got->top, want->top, (size_t)got->stride * (size_t)got->height) == 0;
}

/* Sums of squared errors. */
typedef struct {
    double all, worst_patch;
    bool is_opaque;
    double *row;     /* of each pixel in the present row */
    double *stripes; /* of a patch's width from each pixel, in each of the last few rows */
} Squares;

static void square_row(Squares *squares, const Picture *got, const Picture *want, int y) {
    for (int x = 0; x < got->width; x++) {
        squares->row[x] = 0;
        for (int c = 0; c < 4; c++) {
            const double ours = channel_at(got, y, 4 * x + c),
                         theirs = channel_at(want, y, 4 * x + c);
            const double error = distance(ours, theirs);
            squares->row[x] += error * error;
            squares->is_opaque &= c != 3 || (ours == 1 && theirs == 1);
        }
        squares->all += squares->row[x];
    }
}

/* A running sum would lose small errors after one huge value of a float picture. */
static double sum_of(const double *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return sum;
}

/* Alpha is a fourth channel unless both are opaque, when it would only flatter the score. */
static double decibels(double squares, double pixels, bool is_opaque) {
    return squares > 0 ? 10 * log10((is_opaque ? 3 : 4) * pixels / squares) : INFINITY;
}

Score score_pictures(Arena *arena, const Picture *got, const Picture *want) {
    Score score = {.psnr = INFINITY, .patch_psnr = INFINITY};
    if (are_identical(got, want)) return score;
    const Size patch = {MIN(PATCH_SIDE, got->width), MIN(PATCH_SIDE, got->height)};
    Arena *scratch = arena_child(arena);
    Squares squares = {.is_opaque = true,
                       .row = NEW_ARRAY(scratch, double, got->width),
                       .stripes = NEW_ARRAY(scratch, double, got->width *patch.height)};
    for (int y = 0; y < got->height; y++) {
        square_row(&squares, got, want, y);
        for (int x = 0; x + patch.width <= got->width; x++) {
            double *stripes = squares.stripes + x * patch.height;
            stripes[y % patch.height] = sum_of(squares.row + x, patch.width);
            const double sum = y + 1 < patch.height ? 0 : sum_of(stripes, patch.height);
            if (sum <= squares.worst_patch) continue;
            squares.worst_patch = sum;
            score.patch_x = x;
            score.patch_y = y + 1 - patch.height;
        }
    }
    arena_free(scratch);
    score.psnr = decibels(squares.all, (double)got->width * got->height, squares.is_opaque);
    score.patch_psnr = decibels(squares.worst_patch, patch.width * patch.height, squares.is_opaque);
    return score;
}

static uint8_t as_byte(double value) {
    return (uint8_t)lround(UINT8_MAX * fmin(1, fmax(0, value)));
}

void draw_difference(const Picture *got, const Picture *want, const Picture *difference) {
    for (int y = 0; y < got->height; y++) {
        uint8_t *row = picture_row(difference, y);
        for (int i = 0; i < 4 * got->width; i += 4) {
            double errors[4];
            for (int c = 0; c < 4; c++)
                errors[c] = distance(channel_at(got, y, i + c), channel_at(want, y, i + c));
            for (int c = 0; c < 3; c++)
                row[i + c] = as_byte(DIFFERENCE_GAIN * fmax(errors[c], errors[3]));
            row[i + 3] = UINT8_MAX;
        }
    }
}

void draw_as_bytes(const Picture *picture, const Picture *copy) {
    for (int y = 0; y < picture->height; y++)
        for (int i = 0; i < 4 * picture->width; i++)
            picture_row(copy, y)[i] = as_byte(channel_at(picture, y, i));
}
