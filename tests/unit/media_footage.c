/* Clips as cameras, phones and screen recorders make them. */
#include "decode/pace.h"
#include "decode/timecode.h"
#include "media_fixture.h"

#include <math.h>

static int level(const Picture *picture, int x, int y, int channel) {
    const void *row = picture_row(picture, y);
    const int at = 4 * x + channel;
    return picture->type == PIXELS_U8 ? ((const uint8_t *)row)[at]
                                      : (((const uint16_t *)row)[at] + 128) / 257;
}

static void assert_colour(const char *path, const int want[3], int tolerance) {
    const Picture *picture = first_picture(path);
    for (int c = 0; c < 3; c++)
        if (abs(level(picture, 0, 0, c) - want[c]) > tolerance)
            fail_msg("%s, channel %d: %d, not %d", path, c, level(picture, 0, 0, c), want[c]);
}

/* ---- Colour ---- */

typedef struct {
    const char *tags;
    uint16_t yuv[3]; /* at 10 bits */
    int rgb[3];
} Swatch;

static void check_swatches(const Swatch *swatches, int count, int tolerance) {
    Builder inputs = {0}, outputs = {0};
    for (int i = 0; i < count; i++) {
        write_file(text_format(&test_arena, "%d.yuv", i), swatches[i].yuv, sizeof swatches[i].yuv);
        append_format(&test_arena, &inputs, " -f rawvideo -pix_fmt yuv444p10le -s 1x1 -i %d.yuv",
                      i);
        append_format(&test_arena, &outputs, " -map %d %s -c:v ffv1 %d.mkv", i, swatches[i].tags,
                      i);
    }
    ffmpeg("%s %s", inputs.at, outputs.at);
    for (int i = 0; i < count; i++)
        assert_colour(text_format(&test_arena, "%d.mkv", i), swatches[i].rgb, tolerance);
}

/* The codes are those of H.273's equations. */
static void every_matrix_is_used(void **state) {
    static const Swatch swatches[] = {
        {"-colorspace ycgco -color_range pc", {449, 320, 640}, {192, 64, 128}},
        {"-colorspace fcc", {440, 549, 719}, {192, 64, 128}},
        {"-colorspace smpte240m", {396, 572, 724}, {192, 64, 128}},
        {"-colorspace chroma-derived-nc -color_primaries bt709", {394, 572, 727}, {192, 64, 128}},
        {"-colorspace bt2020c", {940, 512, 512}, {255, 255, 255}},
    };
    check_swatches(swatches, COUNT(swatches), 1);
    ffmpeg("-i 0.mkv -colorspace smpte2085 -c:v ffv1 odd.mkv");
    assert_refused("odd.mkv", "smpte2085");
}

#define BT2020 "-colorspace bt2020nc -color_primaries bt2020 -color_trc "

/* BT.2408 puts 18% grey at 26 cd/m2, which is 38% of either scale and 0.128 of diffuse white, or
 * 100 in sRGB. Diffuse white is at 58% of PQ and 75% of HLG. */
static void hdr_keeps_its_midtones_and_its_highlights(void **state) {
    static const Swatch swatches[] = {
        {BT2020 "smpte2084", {64, 512, 512}, {0, 0, 0}},
        {BT2020 "smpte2084", {397, 512, 512}, {100, 100, 100}},
        {BT2020 "arib-std-b67", {396, 512, 512}, {100, 100, 100}},
        {BT2020 "smpte2084", {573, 512, 512}, {226, 226, 226}},
        {BT2020 "arib-std-b67", {721, 512, 512}, {226, 226, 226}},
        {BT2020 "smpte2084", {723, 512, 512}, {250, 250, 250}}, /* 1000 cd/m2 */
        {BT2020 "arib-std-b67", {940, 512, 512}, {255, 255, 255}},
        {"-colorspace ictcp -color_primaries bt2020 -color_trc smpte2084",
         {397, 512, 512},
         {100, 100, 100}},
    };
    check_swatches(swatches, COUNT(swatches), 2);
}

/* By BT.2087's matrix, sRGB's 192, 64, 128 is 160.2, 81.7, 124.9 in BT.2020's primaries. */
static void a_wide_gamut_is_brought_to_srgb(void **state) {
    check_swatches(&(Swatch){BT2020 "bt709", {424, 549, 644}, {192, 64, 128}}, 1, 2);
}

static void limited_grey_and_packed_pixels_are_read(void **state) {
    write_file("yuyv", (const uint8_t[]){98, 143, 98, 182}, 4);
    write_file("grey", (const uint8_t[]){235}, 1);
    ffmpeg("-f rawvideo -pix_fmt yuyv422 -s 2x1 -i yuyv -f rawvideo -pix_fmt gray -s 1x1 -i grey "
           "-map 0 -colorspace bt709 -c:v rawvideo a.mkv -map 1 -color_range tv -c:v ffv1 b.mkv");
    assert_colour("a.mkv", (const int[]){192, 64, 128}, 1);
    assert_colour("b.mkv", (const int[]){255, 255, 255}, 0);
}

static void chroma_is_taken_from_each_of_its_positions(void **state) {
    static const struct {
        const char *name;
        double x, y; /* of the first sample, in pixels */
    } sites[] = {{"left", 0, .5}, {"center", .5, .5},   {"topleft", 0, 0},
                 {"top", .5, 0},  {"bottomleft", 0, 1}, {"bottom", .5, 1}};
    Builder outputs = {0};
    for (int i = 0; i < COUNT(sites); i++)
        append_format(&test_arena, &outputs,
                      " -frames:v 1 -qp 0 -colorspace bt709 -x264-params chromaloc=%d %s.h264", i,
                      sites[i].name);
    ffmpeg("-f lavfi -i 'nullsrc=16x16,format=yuv420p,geq=126:80+12*X:80+12*Y' %s", outputs.at);
    for (int i = 0; i < COUNT(sites); i++) {
        const Picture *picture = first_picture(text_format(&test_arena, "%s.h264", sites[i].name));
        const double luma = 110. / 219, blue = (80 + 6 * (8 - sites[i].x) - 128) / 224;
        const double red = (80 + 6 * (8 - sites[i].y) - 128) / 224;
        assert_float_equal(level(picture, 8, 8, 0), 255 * (luma + 1.5748 * red), 1);
        assert_float_equal(level(picture, 8, 8, 2), 255 * (luma + 1.8556 * blue), 1);
    }
}

/* ---- Shape ---- */

static void pixels_are_made_square(void **state) {
    ffmpeg("-f lavfi -i \"nullsrc=48x36:d=0.1,format=gbrap,geq=r='255*gte(X,24)':g=0:b=0:a=100\" "
           "-vf setsar=4/3 -c:v ffv1 wide.mkv -vf setsar=8/9 -pix_fmt yuv420p narrow.mp4 "
           "-vf setsar=4/3 -frames:v 1 still.jpg");
    const Picture *wide = first_picture("wide.mkv");
    assert_int_equal(wide->width, 64);
    assert_int_equal(wide->height, 36);
    assert_in_range(level(wide, 29, 9, 0), 0, 5);
    assert_in_range(level(wide, 34, 9, 0), 250, 255);
    assert_in_range(level(wide, 34, 9, 3), 99, 101);
    assert_int_equal(probe("narrow.mp4")->width, 42);
    assert_int_equal(probe("still.jpg")->width, 48);
}

static void fields_become_frames_wherever_playing_starts(void **state) {
    enum { SIDE = 32, FRAMES = 12, SIZE = 4 * SIDE * SIDE };
    static const char *const paths[] = {"top.mp4", "bottom.mkv", "container.mov"};
    ffmpeg("-f lavfi -i \"nullsrc=32x32:r=2:d=12,format=gray,geq='255*between(mod(X-N*4,32),0,11)',"
           "format=yuv422p\" -vf interlace=tff:0 -flags +ildct -crf 1 -g 3 top.mp4 "
           "-vf interlace=bff:0 -c:v ffv1 bottom.mkv -vf interlace=tff:0 -c:v v210 container.mov");
    for (int i = 0; i < COUNT(paths); i++) {
        Projector *projector = open_projector(paths[i]);
        uint8_t *played = NEW_ARRAY(&test_arena, uint8_t, FRAMES * 2 * SIZE);
        for (int64_t n = 0; n < FRAMES; n++) {
            const Picture *picture = projector_next(projector);
            memcpy(played + n * 2 * SIZE, picture->top, (size_t)picture->stride * SIDE);
            /* Both rows show the bar where the earlier field has it. */
            for (int y = 10; y < 12 && n < FRAMES - 1; y++) {
                assert_in_range(level(picture, (int)(8 * n + 1) % SIDE, y, 0), 200, 255);
                assert_in_range(level(picture, (int)(8 * n + 14) % SIDE, y, 0), 0, 55);
            }
        }
        projector = open_projector(paths[i]);
        for (int64_t n = FRAMES - 1; n >= 0; n--) {
            const Picture *picture = picture_at(projector, whole(n));
            assert_memory_equal(picture->top, played + n * 2 * SIZE, picture->stride * SIDE);
        }
    }
}

/* ---- Time ---- */

static double wandering(int n) { return n / 30. + .002 * sin(n * n); }
static double television(int n) { return n * 1001 / 30000. + .002 * sin(n * n); }
static double fast_clock(int n) { return n / 30.015 + .001 * sin(n * n); }
static double dim_light(int n) { return n < 4000 ? n / 24. : 4000 / 24. + (n - 4000) / 30.; }
static double screen(int n) { return floor(n / 50.) * 7.003 + n % 50 / 60.; }

static void the_nominal_rate_has_room_for_every_picture(void **state) {
    enum { PICTURES = 6000 };
    static const struct {
        double (*time)(int);
        Rational fps;
    } cases[] = {{wandering, {30, 1}},
                 {television, {30000, 1001}},
                 {fast_clock, {1501, 50}},
                 {dim_light, {30, 1}},
                 {screen, {60, 1}}};
    static int64_t ticks[PICTURES], frames[PICTURES];
    const Stamps stamps = {ticks, PICTURES, {1, 90000}};
    for (int i = 0; i < COUNT(cases); i++) {
        for (int n = 0; n < PICTURES; n++) ticks[n] = llround(cases[i].time(n) * 90000);
        const Rational fps = nominal_rate(&test_arena, stamps);
        if (ratio_compare(fps, cases[i].fps) != 0) fail_msg("case %d: %g", i, ratio_value(fps));
        assert_true(pace_at(stamps, fps, frames));
        for (int n = 1; n < PICTURES; n++) {
            assert_true(frames[n] > frames[n - 1]);
            assert_float_equal((double)frames[n] / ratio_value(fps), cases[i].time(n), .046);
        }
    }
}

static void timecodes_move_with_time_and_rate(void **state) {
    static const struct {
        const char *from;
        Rational fps, time, new_fps;
        const char *to;
    } cases[] = {{"01:02:03:04", {25, 1}, {1, 1}, {25, 1}, "01:02:04:04"},
                 {"01:02:03:04", {25, 1}, {0, 1}, {50, 1}, "01:02:03:08"},
                 {"00:00:59;29", {30000, 1001}, {1001, 30000}, {30000, 1001}, "00:01:00;02"},
                 {"00:10:00;15", {30000, 1001}, {0, 1}, {24, 1}, "00:10:00:12"},
                 {"23:59:59:24", {25, 1}, {1, 25}, {25, 1}, "00:00:00:00"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(timecode_after(&test_arena, cases[i].from, cases[i].fps, cases[i].time,
                                           cases[i].new_fps),
                            cases[i].to);
    assert_null(timecode_after(&test_arena, "noon", whole(25), whole(0), whole(25)));
}

/* ---- Damage ---- */

/* Whether playing all of it gives a warning or a failure. */
static bool is_told_of(const char *path) {
    const MediaInfo *info = try_probe(path);
    Projector *projector =
        info && info->kind == MEDIA_VIDEO ? projector_open(&test_log, info) : NULL;
    for (int n = 0; projector && n < info->frames && projector_next(projector); n++) continue;
    projector_close(projector);
    return strstr(test_log.status ? test_log.message : test_warnings, path) != NULL;
}

static void damage_in_the_middle_is_told_of(void **state) {
    static const char *const paths[] = {"a.ts",  "a.m2ts", "a.mkv", "a.mpg", "a.avi",
                                        "b.avi", "a.mov",  "b.mkv", "a.gif", "a.flac",
                                        "a.ogg", "a.m4a",  "a.mp3"};
    ffmpeg("-f lavfi -i testsrc2=64x48:d=0.6,noise=alls=60:allf=t -q:v 2 a.ts -q:v 2 a.m2ts -qp 9 "
           "a.mkv "
           "-q:v 2 a.mpg -q:v 2 a.avi -c:v mjpeg -q:v 2 b.avi -c:v prores a.mov -c:v ffv1 -level 3 "
           "b.mkv a.gif");
    ffmpeg("-f lavfi -i anoisesrc=d=3:r=16000:seed=1 a.flac a.ogg a.m4a a.mp3");
    for (int i = 0; i < COUNT(paths); i++) {
        if (is_told_of(paths[i])) fail_msg("%s: %s%s", paths[i], test_log.message, test_warnings);
        const Builder bytes = read_file(paths[i]);
        if (i < 2) {
            write_file(paths[i], bytes.at, (size_t)bytes.count - 100);
            assert_true(is_told_of(paths[i]));
        }
        memset(bytes.at + bytes.count / 2, 0, (size_t)bytes.count / 8);
        write_file(paths[i], bytes.at, (size_t)bytes.count);
        if (!is_told_of(paths[i])) fail_msg("%s passed in silence", paths[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(every_matrix_is_used),
                                       MEDIA_TEST(hdr_keeps_its_midtones_and_its_highlights),
                                       MEDIA_TEST(a_wide_gamut_is_brought_to_srgb),
                                       MEDIA_TEST(limited_grey_and_packed_pixels_are_read),
                                       MEDIA_TEST(chroma_is_taken_from_each_of_its_positions),
                                       MEDIA_TEST(pixels_are_made_square),
                                       MEDIA_TEST(fields_become_frames_wherever_playing_starts),
                                       MEDIA_TEST(the_nominal_rate_has_room_for_every_picture),
                                       MEDIA_TEST(timecodes_move_with_time_and_rate),
                                       MEDIA_TEST(damage_in_the_middle_is_told_of)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
