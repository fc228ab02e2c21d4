/* The stand-ins, against figures that were measured on Shadertoy's own files. */
#include "media_fixture.h"
#include "stock/atlas.h"
#include "stock/draw.h"

#include <math.h>

enum { RED, GREEN, BLUE, ALPHA };

static Picture drawn(const char *file, Shape shape) {
    const Stock *stock = stock_of_file(file, shape);
    assert_non_null(stock);
    Canvas canvas = {0};
    assert_true(stock_draw(&test_log, stock,
                           stock == stock_font() ? atlas_typeset(&test_inputs) : NULL, &canvas));
    Picture copy = canvas.picture;
    const size_t size = 4 * (size_t)copy.width * (size_t)copy.height;
    copy.top = memcpy(arena_alloc(&test_arena, size), copy.top, size);
    canvas_free(&canvas);
    return copy;
}

static int level(Picture p, int x, int y, int channel) {
    return picture_row(&p, (y + p.height) % p.height)[4 * ((x + p.width) % p.width) + channel];
}

typedef struct {
    double mean, deviation;
} Spread;

/* Of the means of blocks. */
static Spread spread_of(Picture p, int channel, int block) {
    double sum = 0, squares = 0, count = 0;
    for (int y = 0; y < p.height; y += block)
        for (int x = 0; x < p.width; x += block) {
            double mean = 0;
            for (int i = 0; i < block * block; i++)
                mean += level(p, x + i % block, y + i / block, channel) / (double)(block * block);
            sum += mean;
            squares += mean * mean;
            count++;
        }
    return (Spread){sum / count, sqrt(squares / count - sum * sum / count / count)};
}

static void assert_close(const char *what, double got, double want, double allowed) {
    if (!(fabs(got - want) <= allowed)) fail_msg("%s: %g, not %g", what, got, want);
}

static void photographs_have_their_originals_statistics(void **state) {
    /* Green's deviation, among texels and among blocks of 8 by 8. */
    static const struct {
        const char *file;
        Shape shape;
        int side;
        double mean[3], contrast, coarse;
    } originals[] = {
        {"52d2a8f5", SHAPE_2D, 1024, {63, 70, 55}, 57, 56},
        {"bd646477", SHAPE_2D, 512, {123, 102, 78}, 49, 29},
        {"8979352a", SHAPE_2D, 1024, {130, 119, 106}, 35, 34},
        {"fb918796", SHAPE_2D, 1024, {80, 85, 80}, 51, 41},
        {"8de3a392", SHAPE_2D, 512, {147, 136, 123}, 68, 60},
        {"cd4c518b", SHAPE_2D, 1024, {142, 122, 90}, 51, 44},
        {"92d7758c", SHAPE_2D, 1024, {105, 69, 51}, 51, 47},
        {"79520a3d", SHAPE_2D, 1024, {116, 113, 110}, 29, 21},
        {"3871e838", SHAPE_2D, 1024, {148, 117, 104}, 32, 28},
        {"ad56fba9", SHAPE_2D, 512, {94, 94, 94}, 40, 39},
        {"10eb4fe0", SHAPE_2D, 512, {153, 128, 115}, 28, 21},
        {"95b90082", SHAPE_2D, 512, {121, 118, 123}, 17, 14},
        {"e6e5631c", SHAPE_2D, 512, {85, 65, 49}, 35, 29},
        {"1f7dca9c", SHAPE_2D, 1024, {147, 80, 41}, 18, 13},
        {"585f9546", SHAPE_CUBE, 512, {124, 119, 121}, 53, 52},
        {"793a1056", SHAPE_CUBE, 64, {75, 70, 72}, 71, 69},
        {"488bd403", SHAPE_CUBE, 256, {133, 84, 71}, 47, 43},
        {"550a8cce", SHAPE_CUBE, 64, {150, 104, 91}, 61, 54},
        {"94284d43", SHAPE_CUBE, 256, {113, 111, 105}, 87, 84},
        {"0681c014", SHAPE_CUBE, 64, {159, 156, 151}, 98, 97},
    };
    for (int i = 0; i < COUNT(originals); i++) {
        const char *file = originals[i].file;
        const Picture p = drawn(file, originals[i].shape);
        assert_int_equal(p.width, originals[i].side);
        assert_int_equal(p.height, p.width * (originals[i].shape == SHAPE_CUBE ? 6 : 1));
        for (int c = RED; c <= BLUE; c++)
            assert_close(file, spread_of(p, c, 1).mean, originals[i].mean[c], 7);
        assert_close(file, spread_of(p, GREEN, 1).deviation / originals[i].contrast, 1, 0.15);
        assert_close(file, spread_of(p, GREEN, 8).deviation / originals[i].coarse, 1, 0.2);
        assert_int_equal(level(p, 3, 5, ALPHA), 255);
    }
}

static double step_between(Picture p, int x, int y, int right, int down) {
    double sum = 0;
    for (int i = 0; i < p.width; i++)
        sum += abs(level(p, x + i * down, y + i * right, GREEN) -
                   level(p, x + i * down + right, y + i * right + down, GREEN));
    return sum / p.width;
}

static void a_surface_repeats_without_a_seam(void **state) {
    const Picture rust = drawn("tex02.jpg", SHAPE_2D);
    assert_close("across", step_between(rust, -1, 0, 1, 0) / step_between(rust, 99, 0, 1, 0), 1,
                 0.3);
    assert_close("down", step_between(rust, 0, -1, 0, 1) / step_between(rust, 0, 99, 0, 1), 1, 0.3);
}

static int count_equal(Picture p, int channel, int other, int right, int down) {
    int count = 0;
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++)
            count += level(p, x, y, channel) == level(p, x + right, y + down, other);
    return count;
}

static void noise_is_uniform_and_relates_its_channels(void **state) {
    const Picture medium = drawn("f735bee5.png", SHAPE_2D), small = drawn("3083c722.png", SHAPE_2D);
    assert_int_equal(count_equal(medium, RED, GREEN, 37, 17), 256 * 256);
    assert_int_equal(count_equal(medium, BLUE, ALPHA, 37, 17), 256 * 256);
    assert_in_range(count_equal(medium, RED, BLUE, 0, 0), 200, 320);
    assert_int_equal(count_equal(small, BLUE, ALPHA, -1, 0), 64 * 64);
    assert_in_range(count_equal(small, RED, GREEN, 37, 17), 0, 40);
    for (int c = RED; c <= ALPHA; c++) {
        assert_close("mean", spread_of(medium, c, 1).mean, 127.5, 1);
        assert_close("white", spread_of(medium, c, 8).deviation, 73.9 / 8, 0.8);
    }
    assert_null(stock_of_file("f735bee5.png", SHAPE_CUBE));
}

static void thresholds_are_spread_evenly(void **state) {
    const Picture bayer = drawn("tex15.png", SHAPE_2D), blue = drawn("cb49c003.png", SHAPE_2D);
    const int ranks[] = {0, 32, 8, 40, 2, 34, 10, 42, 48, 16, 56, 24, 50, 18, 58, 26};
    for (int i = 0; i < COUNT(ranks); i++)
        assert_close("Bayer", level(bayer, i % 8, i / 8, RED), 4 * ranks[i], 3);
    assert_close("uniform", spread_of(blue, ALPHA, 1).deviation, 73.9, 0.5);
    assert_close("far below white noise", spread_of(blue, ALPHA, 8).deviation, 0, 73.9 / 8 / 2);
}

static void the_atlas_has_coverage_gradient_and_distance(void **state) {
    const Picture p = drawn("08b42b43.png", SHAPE_2D);
    /* The original's H, at column 8 of row 4, reaches from 19.5 to 44.5 and from 12.6 to 49.8. */
    const int x = 8 * 64, y = 4 * 64;
    const int ink[][2] = {{21, 14}, {42, 14}, {21, 48}, {42, 48}, {32, 29}},
              paper[][2] = {{17, 30}, {46, 30}, {21, 10}, {21, 51}, {32, 18}, {32, 42}};
    for (int i = 0; i < COUNT(ink); i++) {
        assert_int_equal(level(p, x + ink[i][0], y + ink[i][1], RED), 255);
        assert_in_range(level(p, x + ink[i][0], y + ink[i][1], ALPHA), 112, 126);
    }
    for (int i = 0; i < COUNT(paper); i++)
        assert_int_equal(level(p, x + paper[i][0], y + paper[i][1], RED), 0);
    assert_close("15 texels away", level(p, x + 4, y + 30, ALPHA), 127.5 + 15 * 4, 3);
    assert_close("left", level(p, x + 4, y + 30, GREEN), 0, 3);
    assert_close("level", level(p, x + 4, y + 30, BLUE), 128, 3);
    assert_close("right", level(p, x + 60, y + 30, GREEN), 255, 3);
    assert_close("above", level(p, x + 22, y + 4, BLUE), 0, 3);
    for (int code = 0; code < 256; code++) {
        Picture cell = {.width = 64, .height = 64, .stride = p.stride};
        cell.top = picture_row(&p, code / 16 * 64) + code % 16 * 64 * 4;
        const bool is_blank = code == ' ' || code == 127 || code == 0xa0 || code == 0xad;
        assert_int_equal(spread_of(cell, RED, 1).mean == 0, is_blank);
        assert_int_equal(spread_of(cell, ALPHA, 1).mean == 255, is_blank);
    }
    assert_int_equal(test_inputs.files.count, 1);
}

static void subjects_can_be_cut_out(void **state) {
    const Picture sprite = drawn("cbcbb5a6.png", SHAPE_2D), film = drawn("vid03.webm", SHAPE_2D);
    for (int frame = 0; frame < 6; frame++) {
        assert_int_equal(level(sprite, 40 * frame + 20, 15, ALPHA), 255);
        assert_int_equal(level(sprite, 40 * frame + 39, 15, ALPHA), 0);
    }
    const int screen[] = {13, 163, 37};
    for (int c = RED; c <= BLUE; c++) assert_int_equal(level(film, 9, 9, c), screen[c]);
    assert_true(level(film, 320, 120, RED) > level(film, 320, 120, GREEN));
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(photographs_have_their_originals_statistics),
                                       MEDIA_TEST(a_surface_repeats_without_a_seam),
                                       MEDIA_TEST(noise_is_uniform_and_relates_its_channels),
                                       MEDIA_TEST(thresholds_are_spread_evenly),
                                       MEDIA_TEST(the_atlas_has_coverage_gradient_and_distance),
                                       MEDIA_TEST(subjects_can_be_cut_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
