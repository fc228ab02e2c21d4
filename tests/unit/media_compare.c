/* Comparing pictures, sequences and videos. */
#include "compare/compare.h"
#include "media_fixture.h"

#include <math.h>

static Settings settings;
static Comparison result;
static double min_patch_psnr = -1;

static void run_compare(void *context) { compare_media(&test_arena, &settings, &result); }

static sv_status compare(const char *got, const char *want, double min_psnr, const char *diff) {
    settings = (Settings){.min_psnr = min_psnr, .min_patch_psnr = min_patch_psnr, .diff = diff};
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
    assert_true(isinf(result.score.psnr));
    assert_int_equal(compare("101.png", "100.png", -1, NULL), SV_OK);
    assert_float_equal(result.score.psnr, 20 * log10(255), 1e-4);
    assert_int_equal(compare("102.png", "100.png", -1, NULL), SV_DIFFERENT);
    assert_float_equal(result.score.psnr, 20 * log10(255 / 2.0), 1e-4);
    assert_int_equal(compare("102.png", "100.png", 42, NULL), SV_OK);
}

static void alpha_counts_and_depth_does_not(void **state) {
    paint("opaque.png", 1, "100", "255");
    paint("clear.png", 1, "100", "0");
    assert_int_equal(compare("clear.png", "opaque.png", -1, NULL), SV_DIFFERENT);
    assert_float_equal(result.score.psnr, 10 * log10(4), 1e-4);
    ffmpeg("-f lavfi -i nullsrc=4x4,format=gray16le,geq=100*257 -frames:v 1 deep.png");
    assert_int_equal(compare("deep.png", "opaque.png", 1000, NULL), SV_OK);
}

static void the_worst_frame_is_found_and_drawn(void **state) {
    paint("-c:v ffv1 got.mkv", 5, "100+eq(N,1)+10*eq(N,3)*eq(X,1)*eq(Y,0)", "255");
    paint("want%d.png", 5, "100", "255");
    assert_int_equal(compare("got.mkv", "want%d.png", -1, "diff.png"), SV_DIFFERENT);
    assert_int_equal(result.frames, 5);
    assert_int_equal(result.worst_frame, 3);
    assert_float_equal(result.score.psnr, 20 * log10(255 / 2.5), 1e-4);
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

/* A grey picture with a speck of 2x2 pixels in one channel. */
static Score score_speck(Size size, int x, int y, int channel) {
    uint8_t got[24 * 20 * 4], want[sizeof got];
    for (size_t i = 0; i < sizeof got; i++) got[i] = want[i] = i % 4 == 3 ? 255 : 100;
    for (int i = 0; i < 4; i++) got[4 * ((y + i / 2) * size.width + x + i % 2) + channel] ^= 128;
    const Picture ours = {size.width, size.height, PIXELS_U8, got, 4 * size.width};
    const Picture theirs = {size.width, size.height, PIXELS_U8, want, 4 * size.width};
    return score_pictures(&test_arena, &ours, &theirs);
}

static void a_speck_scores_the_same_wherever_it_lies(void **state) {
    const double squares = 4 * pow(128 / 255.0, 2);
    for (int y = 0; y < 19; y++)
        for (int x = 0; x < 23; x++) {
            const int channel = (x + y) % 4, channels = channel == 3 ? 4 : 3;
            const Score score = score_speck((Size){24, 20}, x, y, channel);
            assert_float_equal(score.patch_psnr, 10 * log10(64 * channels / squares), 1e-4);
            assert_float_equal(score.psnr, 10 * log10(24 * 20 * channels / squares), 1e-4);
            assert_true(score.patch_psnr < 25);
            assert_in_range(x - score.patch_x, 0, 6);
            assert_in_range(y - score.patch_y, 0, 6);
        }
    assert_float_equal(score_speck((Size){3, 20}, 1, 9, 0).patch_psnr, 10 * log10(24 * 3 / squares),
                       1e-4);
}

/* Frame 0 is one level off everywhere, for 48 dB. Frame 1 has a speck, and scores 51 dB. */
static void the_worst_frame_is_the_one_that_fails(void **state) {
    ffmpeg(
        "-f lavfi -i \"nullsrc=200x200,format=gbrp,geq=r='100+eq(N,0)+128*eq(N,1)*between(X,7,8)*"
        "between(Y,7,8)':g='100+eq(N,0)':b='100+eq(N,0)'\" -frames:v 2 -start_number 7 got%%d.png");
    ffmpeg("-f lavfi -i nullsrc=200x200,format=gbrp,geq=r=100:g=100:b=100 -frames:v 2 "
           "-start_number 7 want%%d.png");
    assert_int_equal(compare("got%d.png", "want%d.png", -1, NULL), SV_OK);
    assert_int_equal(result.worst_frame, 7);
    min_patch_psnr = 25;
    assert_int_equal(compare("got%d.png", "want%d.png", -1, NULL), SV_DIFFERENT);
    min_patch_psnr = -1;
    assert_int_equal(result.worst_frame, 8);
    assert_true(
        starts_with(test_log.message, "got8.png differs from want8.png: frame 8 has a patch"));
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(the_default_limit_is_45_db),
                                       MEDIA_TEST(alpha_counts_and_depth_does_not),
                                       MEDIA_TEST(the_worst_frame_is_found_and_drawn),
                                       MEDIA_TEST(a_speck_scores_the_same_wherever_it_lies),
                                       MEDIA_TEST(the_worst_frame_is_the_one_that_fails),
                                       MEDIA_TEST(unlike_shapes_differ_and_bad_names_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
