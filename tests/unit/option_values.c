/* The grammars of times, rates, frame lists and name patterns. */
#include "base/pattern.h"
#include "options/frames.h"
#include "options/values.h"

#include <cmocka.h>

static Log test_log;
static Arena arena = {.log = &test_log};

static void assert_ratio(Rational got, int64_t num, int64_t den) {
    assert_int_equal(got.num, num);
    assert_int_equal(got.den, den);
}

static Rational time_of(const char *text) {
    Rational time;
    assert_true(parse_time(text, &time));
    return time;
}

static Rational rate_of(const char *text) {
    Rational rate;
    assert_true(parse_rate(text, &rate));
    return rate;
}

static void times_are_exact(void **state) {
    assert_ratio(time_of("1.45"), 29, 20);
    assert_ratio(time_of("500ms"), 1, 2);
    assert_ratio(time_of("-1.5S"), -3, 2);
    assert_ratio(time_of("1:02:03.5"), 7447, 2);
    assert_true(ratio_value(time_of("2pi")) == 6.283185307179586);
    /* In floats, 0.1 x 30 is just over 3, which would make a fourth frame. */
    assert_int_equal(ratio_ceil(ratio_mul(time_of("0.1"), rate_of("30"))), 3);
    const char *const wrong[] = {
        "", "s", "1,5", "1:60", "1e3", "nan", "7 ", "1/0", "999999999999999999999"};
    for (int i = 0; i < COUNT(wrong); i++) assert_false(parse_time(wrong[i], &(Rational){0}));
}

static void television_rates_are_recognised(void **state) {
    assert_ratio(rate_of("29.97"), 30000, 1001);
    assert_ratio(rate_of("23.976"), 24000, 1001);
    assert_ratio(rate_of("30.0"), 30, 1);
    assert_ratio(rate_of("12.5"), 25, 2);
    assert_false(parse_rate("0", &(Rational){0}));
}

static void frame_lists_keep_their_order(void **state) {
    const FrameList frames =
        frames_parse(&arena, "7,0-10x5, 20-23:2,1s-1.2s", (FilmLength){.step = ratio(1, 10)});
    const int64_t wanted[] = {7, 0, 5, 10, 20, 22, 10, 11};
    assert_int_equal(frames_count(frames), COUNT(wanted));
    for (int i = 0; i < COUNT(wanted); i++) assert_int_equal(frames_at(frames, i), wanted[i]);
    assert_false(frames_are_contiguous(frames));
    assert_true(
        frames_are_contiguous(frames_parse(&arena, "3,4-9,10", (FilmLength){.step = whole(1)})));
}

static void assert_expands(const char *name, int64_t number, const char *wanted) {
    char path[PATH_MAX];
    const Pattern pattern = pattern_parse(&arena, name);
    pattern_expand(&pattern, number, path);
    assert_string_equal(path, wanted);
}

static void patterns_are_never_formats(void **state) {
    assert_expands("a%04d.png", 7, "a0007.png");
    assert_expands("#1/##.png", 123, "#1/123.png");
    assert_expands("%s%n100%%-%d.png", 5, "%s%n100%-5.png");
    const Pattern pattern = pattern_parse(&arena, "a%03d.png");
    assert_int_equal(pattern_match(&pattern, "a042.png"), 42);
    assert_int_equal(pattern_match(&pattern, "a42.png"), -1);
}

int main(void) {
    log_init(&test_log);
    const struct CMUnitTest tests[] = {cmocka_unit_test(times_are_exact),
                                       cmocka_unit_test(television_rates_are_recognised),
                                       cmocka_unit_test(frame_lists_keep_their_order),
                                       cmocka_unit_test(patterns_are_never_formats)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
