/* Videos and sequences: which picture is current, and its colours. */
#include "base/path.h"
#include "media_fixture.h"

#include <libavutil/intreadwrite.h>

/* Frame n is the grey 4 n, over 60 frames. */
#define NUMBERED(rate) \
    "-f lavfi -i 'nullsrc=32x32:r=" rate ",trim=end_frame=60,format=gray,geq=4*N' "

static int number_at(Projector *projector, Rational time) {
    return (picture_at(projector, time)->top[0] + 2) / 4;
}

static void check_constant_rate(const char *path, Rational fps) {
    const MediaInfo *info = probe(path);
    assert_int_equal(info->kind, MEDIA_VIDEO);
    assert_int_equal(info->frames, 60);
    assert_int_equal(ratio_compare(info->fps, fps), 0);
    Projector *projector = open_projector(path);
    /* In order over two playings, then jumping both ways and to before the start. */
    for (int i = 0; i < 340; i++) {
        const Rational time = ratio(i < 300 ? i : i * 7919 % 4001 - 200, 60);
        const int want = (int)(ratio_floor(ratio_mul(time, fps)) + 600) % 60;
        const int got = number_at(projector, time);
        if (got != want) fail_msg("%s at %g s: %d, not %d", path, ratio_value(time), got, want);
    }
}

static void pictures_follow_the_clock(void **state) {
    static const char *const paths[] = {"a.mp4", "a.ts",  "a.h264", "a.avi",
                                        "a.gif", "a.y4m", "a.apng"};
    ffmpeg(NUMBERED("25") "-pix_fmt yuv420p -g 12 -qp 1 a.mp4 -q:v 1 -bf 2 a.avi a.apng a.y4m "
                          "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' a.gif");
    ffmpeg("-i a.mp4 -c copy a.ts -c copy a.h264");
    for (int i = 0; i < COUNT(paths); i++) check_constant_rate(paths[i], whole(25));
}

static void rounded_time_stamps_change_nothing(void **state) {
    ffmpeg(NUMBERED(
        "60") "-c:v ffv1 a.mkv -vf settb=1/60000,setpts=N*1001 -r 60000/1001 -c:v ffv1 b.mkv");
    check_constant_rate("a.mkv", whole(60));
    check_constant_rate("b.mkv", ratio(60000, 1001));
}

static void long_jumps_land_on_the_right_picture(void **state) {
    ffmpeg(NUMBERED("1") "-pix_fmt yuv420p -qp 1 -x264-params "
                         "keyint=8:open-gop=1:b-adapt=0:scenecut=0 a.mp4");
    ffmpeg("-i a.mp4 -c copy a.mkv");
    check_constant_rate("a.mp4", whole(1));
    check_constant_rate("a.mkv", whole(1));
}

static void variable_rates_go_by_time_stamps(void **state) {
    /* Only the frames whose numbers are squares are kept, with stamps rounded to milliseconds. */
    ffmpeg(
        NUMBERED("60") "-vf 'select=not(mod(sqrt(n)\\,1))' -fps_mode passthrough -c:v ffv1 a.mkv");
    assert_int_equal(probe("a.mkv")->frames, 8);
    Projector *projector = open_projector("a.mkv");
    for (int i = 0; i < 100; i++) {
        const int n = i < 50 ? i : 99 - i;
        int root = 0;
        while ((root + 1) * (root + 1) <= n) root++;
        assert_int_equal(number_at(projector, ratio(n, 60)), root * root);
    }
}

static void a_projector_says_when_its_picture_changes(void **state) {
    ffmpeg(NUMBERED("30") "-c:v ffv1 a.mkv -frames:v 1 a.png");
    Projector *video = open_projector("a.mkv"), *still = open_projector("a.png"),
              *stepped = open_projector("a.mkv");
    for (int n = 0; n < 60; n++) {
        bool changed = false;
        assert_non_null(projector_at(video, ratio(n, 60), &changed));
        assert_int_equal(changed, n % 2 == 0);
        assert_non_null(projector_at(still, ratio(n, 7), &changed));
        assert_int_equal(changed, n == 0);
        assert_int_equal(projector_next(stepped)->top[0], 4 * n);
    }
}

static void sequences_play_in_numeric_order(void **state) {
    static const char *const names[] = {"s/%d.png", "s/#.png", "s/*.png", "s", "s/"};
    shell("mkdir s && touch s/notes.txt s/.hidden.png");
    ffmpeg(NUMBERED("10") "-start_number 7 s/%%d.png -frames:v 1 -s 8x8 small.png");
    check_constant_rate(names[0], whole(10));
    for (int i = 1; i < COUNT(names); i++)
        assert_int_equal(number_at(open_projector(names[i]), ratio(119, 10)), 59);

    shell("cp small.png s/8.png");
    bool changed = false;
    assert_null(projector_at(open_projector("s"), ratio(1, 10), &changed));
    assert_non_null(strstr(test_log.message, "s/8.png is 8x8"));
}

static void the_file_s_matrix_and_range_are_used(void **state) {
    /* R'G'B' of 192, 64, 128, by each standard's equations. */
    static const struct {
        const char *tags;
        uint8_t yuv[3];
    } cases[] = {{"colorspace=bt709:range=tv", {98, 143, 182}},
                 {"colorspace=bt709:range=pc", {96, 145, 189}},
                 {"colorspace=smpte170m:range=tv", {110, 137, 180}},
                 {"colorspace=bt2020nc:range=tv", {103, 140, 182}}};
    for (int i = 0; i < COUNT(cases); i++) {
        write_file("yuv", cases[i].yuv, 3);
        ffmpeg("-f rawvideo -pix_fmt yuv444p -s 1x1 -i yuv -vf setparams=%s -c:v ffv1 a.mkv",
               cases[i].tags);
        const uint8_t *pixel = first_picture("a.mkv")->top;
        assert_in_range(pixel[0], 191, 193);
        assert_in_range(pixel[1], 63, 65);
        assert_in_range(pixel[2], 127, 129);
    }
}

static void deep_video_reaches_black_and_white(void **state) {
    const uint16_t yuv[] = {64, 940, 502, 502, 512, 512};
    write_file("yuv", yuv, sizeof yuv);
    ffmpeg("-f rawvideo -pix_fmt yuv420p10le -s 2x2 -i yuv -c:v ffv1 a.mkv");
    const Picture *picture = first_picture("a.mkv");
    assert_int_equal(picture->type, PIXELS_U16);
    const uint16_t *values = (const uint16_t *)picture->top;
    assert_int_equal(values[0], 0);
    assert_int_equal(values[4], 65535);
    assert_in_range(values[8], 32767, 32768);
}

static void subsampled_chroma_matches_ffmpeg(void **state) {
    ffmpeg("-f lavfi -i 'nullsrc=33x17,format=yuv420p,geq=128:100+4*X:150-6*Y' -frames:v 1 "
           "-chroma_sample_location center -c:v ffv1 a.mkv");
    ffmpeg("-i a.mkv -vf scale=flags=bilinear+accurate_rnd+full_chroma_int:in_h_chr_pos=128:"
           "in_v_chr_pos=128,format=rgba -f rawvideo want");
    const Builder want = read_file("want");
    const Picture *picture = first_picture("a.mkv");
    /* On an odd size swscale stretches the chroma by half a sample, which is 5 levels here. */
    for (int i = 0; i < want.count; i++)
        assert_in_range(abs(picture->top[i] - (uint8_t)want.at[i]), 0, 5);
}

static void vp9_keeps_its_alpha(void **state) {
    ffmpeg("-f lavfi -i 'nullsrc=16x16:d=0.1,format=yuva420p,geq=128:128:128:100' -lossless 1 "
           "-c:v libvpx-vp9 a.webm");
    assert_int_equal(first_picture("a.webm")->top[3], 100);
}

static void display_matrices_match_ffmpeg(void **state) {
    enum { MATRIX_OFFSET = 44, ONE = 1 << 16 };
    static const int matrices[][4] = {
        {0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}, {-1, 0, 0, 1}, {0, 1, 1, 0}};
    ffmpeg("-f lavfi -i testsrc=32x16:d=0.1 -c:v png a.mov");
    const Builder file = read_file("a.mov");
    char *matrix = (char *)memmem(file.at, (size_t)file.count, "tkhd", 4) + MATRIX_OFFSET;
    for (int i = 0; i < COUNT(matrices); i++) {
        for (int n = 0; n < 4; n++) AV_WB32(matrix + 4 * (n + n / 2), matrices[i][n] * ONE);
        write_file("b.mov", file.at, (size_t)file.count);
        ffmpeg("-i b.mov -frames:v 1 -pix_fmt rgba -f rawvideo want");
        const Picture *picture = first_picture("b.mov");
        assert_int_equal(picture->width, matrices[i][0] ? 32 : 16);
        assert_memory_equal(picture->top, read_file("want").at, 32 * 16 * 4);
    }
}

static void cut_off_videos_are_refused(void **state) {
    static const char *const paths[] = {"a.mp4", "b.mp4", "a.mkv", "a.avi",
                                        "a.gif", "a.y4m", "a.apng"};
    ffmpeg("-f lavfi -i testsrc2=64x48:d=1 a.mp4 -movflags faststart b.mp4 a.mkv a.avi a.gif a.y4m "
           "a.apng");
    for (int i = 0; i < COUNT(paths); i++) {
        assert_int_equal(probe(paths[i])->frames, 25);
        const Builder bytes = read_file(paths[i]);
        write_file(paths[i], bytes.at, (size_t)bytes.count * 7 / 8);
        assert_refused(paths[i], "cut off");
    }
}

static void only_local_playlists_play(void **state) {
    ffmpeg(NUMBERED("25") "-pix_fmt yuv420p -qp 1 a.m3u8");
    assert_int_equal(number_at(open_projector("a.m3u8"), whole(1)), 25);
    shell("sed \"s|^a0|file://$PWD/a0|\" a.m3u8 > url.m3u8");
    shell("printf 'ffconcat version 1.0\\nfile file://%s/a0.ts\\n' > url.mp4", test_folder);
    shell("printf 'ffconcat version 1.0\\nfile a0.ts\\n' > list.mp4");
    assert_refused("url.m3u8", "names a URL");
    assert_refused("url.mp4", "names a URL");
    assert_refused(text_format(&test_arena, "file://%s/a0.ts", test_folder), "is a URL");

    inputs_confine(&test_inputs, ".");
    assert_int_equal(probe("a0.ts")->kind, MEDIA_VIDEO);
    assert_refused("a.m3u8", "--confine");
    assert_refused("list.mp4", "--confine");
    shell("cp list.mp4 1.png");
    assert_null(try_probe("%d.png"));
    assert_non_null(strstr(test_log.message, "1.png is a playlist"));
}

static int threads_started_by_playing(const char *path, int allowed) {
    test_inputs.threads = allowed;
    Projector *projector = open_projector(path);
    const int before = path_list(&test_arena, "/proc/self/task").count;
    picture_at(projector, whole(0));
    return path_list(&test_arena, "/proc/self/task").count - before;
}

static void decoding_keeps_to_the_threads_allowed(void **state) {
    ffmpeg("-f lavfi -i color=s=1280x720 -frames:v 2 -preset ultrafast a.mp4");
    threads_started_by_playing("a.mp4", 2); /* ThreadSanitizer adds a thread to the first */
    assert_int_equal(threads_started_by_playing("a.mp4", 1), 0);
    assert_in_range(threads_started_by_playing("a.mp4", 3), 2, 3);
    assert_in_range(threads_started_by_playing("a.mp4", 64), 2, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(pictures_follow_the_clock),
                                       MEDIA_TEST(rounded_time_stamps_change_nothing),
                                       MEDIA_TEST(long_jumps_land_on_the_right_picture),
                                       MEDIA_TEST(variable_rates_go_by_time_stamps),
                                       MEDIA_TEST(a_projector_says_when_its_picture_changes),
                                       MEDIA_TEST(sequences_play_in_numeric_order),
                                       MEDIA_TEST(the_file_s_matrix_and_range_are_used),
                                       MEDIA_TEST(deep_video_reaches_black_and_white),
                                       MEDIA_TEST(subsampled_chroma_matches_ffmpeg),
                                       MEDIA_TEST(vp9_keeps_its_alpha),
                                       MEDIA_TEST(display_matrices_match_ffmpeg),
                                       MEDIA_TEST(cut_off_videos_are_refused),
                                       MEDIA_TEST(only_local_playlists_play),
                                       MEDIA_TEST(decoding_keeps_to_the_threads_allowed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
