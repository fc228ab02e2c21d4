/* Comparing pictures, sequences and videos. */
#include "inspect/compare.h"
#include "media_fixture.h"

#include <math.h>

static Settings settings;
static Comparison result;

static void run_compare(void *context) { compare_media(&test_arena, &settings, &result); }

static sv_status compare(const char *got, const char *want, double min_psnr, const char *diff) {
    settings = (Settings){.min_psnr = min_psnr, .diff = diff};
    PUSH(&test_arena, settings.inputs, got);
    PUSH(&test_arena, settings.inputs, want);
    log_restart(&test_log, false, 0);
    arena_try(&test_arena, run_compare, NULL);
    return test_log.status;
}

/* `frames` of 4x4, from expressions for the three colours and for alpha. */
static void paint(const char *output, int frames, const char *grey, const char *alpha) {
    ffmpeg(
        "-f lavfi -i \"nullsrc=4x4,format=gbrap,geq=r='%s':g='%s':b='%s':a='%s'\" -frames:v %d %s",
        grey, grey, grey, alpha, frames, output);
}

static void the_default_limit_is_45_db(void **state) {
    paint("100.png", 1, "100", "255");
    paint("101.png", 1, "101", "255");
    paint("102.png", 1, "102", "255");
    assert_int_equal(compare("100.png", "100.png", -1, NULL), SV_OK);
    assert_true(isinf(result.psnr));
    assert_int_equal(compare("101.png", "100.png", -1, NULL), SV_OK);
    assert_float_equal(result.psnr, 20 * log10(255), 1e-4);
    assert_int_equal(compare("102.png", "100.png", -1, NULL), SV_DIFFERENT);
    assert_float_equal(result.psnr, 20 * log10(255 / 2.0), 1e-4);
    assert_int_equal(compare("102.png", "100.png", 42, NULL), SV_OK);
}

static void alpha_counts_and_depth_does_not(void **state) {
    paint("opaque.png", 1, "100", "255");
    paint("clear.png", 1, "100", "0");
    assert_int_equal(compare("clear.png", "opaque.png", -1, NULL), SV_DIFFERENT);
    assert_float_equal(result.psnr, 10 * log10(4), 1e-4);
    ffmpeg("-f lavfi -i nullsrc=4x4,format=gray16le,geq=100*257 -frames:v 1 deep.png");
    assert_int_equal(compare("deep.png", "opaque.png", 1000, NULL), SV_OK);
}

static void the_worst_frame_is_found_and_drawn(void **state) {
    paint("-c:v ffv1 got.mkv", 5, "100+eq(N,1)+10*eq(N,3)*eq(X,1)*eq(Y,0)", "255");
    paint("want%d.png", 5, "100", "255");
    assert_int_equal(compare("got.mkv", "want%d.png", -1, "diff.png"), SV_DIFFERENT);
    assert_int_equal(result.frames, 5);
    assert_int_equal(result.worst_frame, 3);
    assert_float_equal(result.psnr, 20 * log10(255 / 2.5), 1e-4);
    log_restart(&test_log, false, 0);
    const uint8_t first_two[] = {0, 0, 0, 255, 80, 80, 80, 255};
    assert_memory_equal(first_picture("diff.png")->top, first_two, sizeof first_two);
}

static void unlike_shapes_differ_and_bad_names_are_refused(void **state) {
    paint("%d.png", 2, "100", "255");
    ffmpeg("-i 1.png -s 4x2 flat.png");
    assert_int_equal(compare("flat.png", "1.png", 0, NULL), SV_DIFFERENT);
    assert_string_equal(test_log.message, "flat.png is 4x2, but 1.png is 4x4");
    assert_int_equal(compare("1.png", "%d.png", 0, NULL), SV_DIFFERENT);
    assert_string_equal(test_log.message, "1.png has 1 frame, but %d.png has 2");
    assert_int_equal(compare("1.png", "missing.png", 0, NULL), SV_INPUT);
    assert_int_equal(compare("1.png", "2.png", 0, "./2.png"), SV_USAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(the_default_limit_is_45_db),
                                       MEDIA_TEST(alpha_counts_and_depth_does_not),
                                       MEDIA_TEST(the_worst_frame_is_found_and_drawn),
                                       MEDIA_TEST(unlike_shapes_differ_and_bad_names_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
