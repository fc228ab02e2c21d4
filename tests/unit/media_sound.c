/* Sound and its spectrum. */
#include "decode/mix.h"
#include "media_fixture.h"

#include <math.h>

enum { RATE = SPECTRUM_SAMPLE_RATE };

#define TONE(amplitude, hertz) #amplitude "*sin(2*PI*t*" #hertz ")"
#define BIN_46(amplitude) TONE(amplitude, 46 * 44100 / 2048)

static void write_wave(const char *expression, int seconds) {
    ffmpeg("-f lavfi -i \"aevalsrc='%s':d=%d\" -c:a pcm_f32le a.wav", expression, seconds);
}

static void release_sound(void *sound) { sound_close(sound); }
static void release_spectrum(void *spectrum) { spectrum_close(spectrum); }

static Sound *open_sound(const char *path, int rate) {
    return *arena_defer(&test_arena, release_sound) = sound_open(&test_log, probe(path), rate);
}

static Spectrum *open_spectrum(const char *path) {
    return *arena_defer(&test_arena, release_spectrum) = spectrum_open(&test_log, probe(path));
}

static const float *samples(Sound *sound, int64_t first, int count) {
    float *stereo = NEW_ARRAY(&test_arena, float, 2 * count);
    if (!sound_read(sound, first, count, stereo)) stop_test("sound_read");
    return stereo;
}

static SpectrumRows rows_at(Spectrum *spectrum, Rational time) {
    SpectrumRows rows;
    if (!spectrum_at(spectrum, time, &rows)) stop_test("spectrum_at");
    return rows;
}

static void mono_keeps_its_level_between_silences(void **state) {
    write_wave("(n+1)/65536", 1);
    const float *stereo = samples(open_sound("a.wav", RATE), -100, RATE + 200);
    for (int i = 0; i < 2 * (RATE + 200); i++) {
        const int n = i / 2 - 100;
        assert_true(stereo[i] == (n >= 0 && n < RATE ? (float)(n + 1) / 65536 : 0));
    }
}

static void resampling_keeps_phase_and_sides(void **state) {
    write_wave(TONE(0.5, 440) "|0", 1);
    const float *stereo = samples(open_sound("a.wav", 48000), 0, 48000);
    for (int n = 100; n < 47900; n++) {
        assert_float_equal(stereo[2 * n], 0.5 * sin(2 * M_PI * 440 * n / 48000), 1e-3);
        assert_true(stereo[2 * n + 1] == 0);
    }
}

static void samples_do_not_depend_on_earlier_reads(void **state) {
    ffmpeg("-f lavfi -i anoisesrc=d=5 a.m4a");
    const float *all = samples(open_sound("a.m4a", RATE), 0, 5 * RATE);
    Sound *sound = open_sound("a.m4a", RATE);
    for (int i = 1; i < 12; i++) {
        const int first = i * 179993 % (4 * RATE);
        assert_memory_equal(samples(sound, first, 5000), all + 2 * first, 10000 * sizeof *all);
    }
}

static void cover_art_is_no_video(void **state) {
    ffmpeg("-f lavfi -i sine=d=2 -f lavfi -i testsrc=16x16:r=1:d=1 -map 0 -map 1 -c:v png "
           "-disposition:v attached_pic a.mp3");
    const MediaInfo *info = probe("a.mp3");
    assert_int_equal(info->kind, MEDIA_AUDIO);
    assert_int_equal(ratio_compare(info->duration, whole(2)), 0);
    assert_null(projector_open(&test_log, info));
}

static int loudest(const float *stereo, int count) {
    int best = 0;
    for (int n = 0; n < count; n++)
        if (fabsf(stereo[2 * n]) > fabsf(stereo[2 * best])) best = n;
    return best;
}

static void a_track_keeps_its_offset_and_repeats(void **state) {
    static const struct {
        const char *picture_delay, *sound_delay, *path;
        int click;
    } cases[] = {{"0", "0.25", "-c:a pcm_s16le a.mkv", RATE * 3 / 4},
                 {"0.2", "0", "-c:a pcm_s16le a.mkv", RATE * 3 / 10},
                 {"0", "0", "-c:a aac a.mp4", RATE / 2}};
    for (int i = 0; i < COUNT(cases); i++) {
        ffmpeg("-itsoffset %s -f lavfi -i testsrc=16x16:d=1 -itsoffset %s -f lavfi -i "
               "'aevalsrc=eq(n\\,22050):d=1' -fps_mode passthrough %s",
               cases[i].picture_delay, cases[i].sound_delay, cases[i].path);
        Sound *sound = open_sound(strrchr(cases[i].path, ' ') + 1, RATE);
        for (int playing = -1; playing < 3; playing++)
            assert_int_equal(loudest(samples(sound, playing * RATE, RATE), RATE), cases[i].click);
    }
}

static void sound_has_its_exact_length(void **state) {
    static const char *const paths[] = {"a.m4a", "b.m4a", "a.mp3", "a.ogg", "a.flac", "a.opus"};
    enum { LENGTH = 65432 };
    ffmpeg("-f lavfi -i sine=r=48000,atrim=end_sample=%d -f wav in", LENGTH);
    ffmpeg("-i in -movie_timescale 48000 a.m4a -c:a alac b.m4a a.mp3 a.ogg a.flac a.opus");
    for (int i = 0; i < COUNT(paths); i++) {
        shell("printf 'TAG%%125s' '' >> %s", paths[i]);
        if (ratio_compare(probe(paths[i])->duration, ratio(LENGTH, 48000)) != 0 || *test_warnings)
            fail_msg("%s: %g samples. %s", paths[i], 48000 * ratio_value(probe(paths[i])->duration),
                     test_warnings);
        const float *end = samples(open_sound(paths[i], 48000), LENGTH - 1, 2);
        assert_true(end[0] != 0 && end[2] == 0);
    }
}

static void release_mix(void *mix) { mix_close(mix); }

static void a_mix_fades_each_track_and_reads_from_anywhere(void **state) {
    ffmpeg("-f lavfi -i 'aevalsrc=.5|0:d=2' -f lavfi -i 'aevalsrc=0|.25:d=1' -f lavfi -i "
           "color=s=2x2:r=1:d=1 "
           "-map 0 a.wav -map 1 -map 2 -c:a pcm_s16le -c:v ffv1 b.mkv");
    const Fade fade = {ratio(1, 2), whole(1)};
    MixTrack tracks[] = {
        {.media = probe("a.wav"), .offset = whole(0), .out = fade},
        {.media = probe("b.mkv"), .offset = ratio(-1, 4), .plays_once = true, .in = fade}};
    Mix *mix = *arena_defer(&test_arena, release_mix) =
        mix_open(&test_log, (MixTracks){tracks, 2, 2});
    float *stereo = NEW_ARRAY(&test_arena, float, 2 * RATE);
    for (int tenths = 10; tenths >= 0; tenths -= 5) {
        assert_true(mix_read(mix, RATE * tenths / 10, RATE, stereo));
        for (int64_t n = 0; n < RATE; n++) {
            const double time = tenths / 10. + (double)n / RATE, level = CLAMP(time - .5, 0, 1);
            assert_float_equal(stereo[2 * n], .5 * (1 - level), 1e-4);
            assert_float_equal(stereo[2 * n + 1], (time < 1.25 - 1e-9 ? .25 * level : 0), 1e-4);
        }
    }
}

static void cut_off_sound_is_refused(void **state) {
    static const char *const paths[] = {"a.wav", "a.mp3", "a.flac", "a.ogg", "a.m4a", "a.aiff"};
    ffmpeg("-f lavfi -i anoisesrc=d=2 a.wav a.mp3 a.flac a.ogg a.aiff -movflags faststart a.m4a "
           "-f wav - > piped.wav");
    assert_int_equal(ratio_compare(probe("piped.wav")->duration, whole(2)), 0);
    for (int i = 0; i < COUNT(paths); i++) {
        assert_float_equal(ratio_value(probe(paths[i])->duration), 2, 0.03);
        const Builder bytes = read_file(paths[i]);
        write_file(paths[i], bytes.at, (size_t)bytes.count * 2 / 3);
        assert_refused(paths[i], "cut off");
    }
}

static void tones_settle_at_the_analyser_s_levels(void **state) {
    static const struct {
        const char *tone;
        uint8_t levels[5];
    } cases[] = {{BIN_46(0.01), {94, 152, 169, 152, 94}},
                 {BIN_46(0.001), {21, 79, 96, 79, 21}},
                 {BIN_46(1.0), {240, 255, 255, 255, 240}}};
    for (int i = 0; i < COUNT(cases); i++) {
        write_wave(cases[i].tone, 2);
        const SpectrumRows rows = rows_at(open_spectrum("a.wav"), whole(2));
        assert_memory_equal(rows.levels + 44, cases[i].levels, 5);
        assert_int_equal(rows.levels[100], 0);
    }
}

static void a_stopped_tone_fades_to_silence(void **state) {
    write_wave(BIN_46(0.01), 1);
    Spectrum *spectrum = open_spectrum("a.wav");
    /* 0.8 a step is 255 / 70 x 20 log10(0.8) levels, or 70.6 in ten steps. */
    assert_in_range(rows_at(spectrum, ratio(63, 60)).levels[46] -
                        rows_at(spectrum, ratio(73, 60)).levels[46],
                    70, 71);
    for (int second = -1; second <= 3; second += 4) {
        const SpectrumRows rows = rows_at(spectrum, whole(second));
        for (int k = 0; k < SPECTRUM_WIDTH; k++) {
            assert_int_equal(rows.levels[k], 0);
            assert_int_equal(rows.wave[k], 128);
        }
    }
}

static void the_upper_half_of_the_spectrum_is_left_out(void **state) {
    write_wave(TONE(0.5, 15000), 2);
    const SpectrumRows rows = rows_at(open_spectrum("a.wav"), whole(2));
    for (int k = 0; k < SPECTRUM_WIDTH; k++) assert_int_equal(rows.levels[k], 0);
}

static void the_wave_is_the_start_of_the_window_in_mono(void **state) {
    write_wave("mod(n,128)/128|-1", 1);
    const SpectrumRows rows = rows_at(open_spectrum("a.wav"), whole(1));
    for (int n = 0; n < SPECTRUM_WIDTH; n++)
        assert_int_equal(rows.wave[n], 64 + (RATE - 2048 + n) % 128 / 2);
}

static void the_spectrum_depends_on_time_alone(void **state) {
    ffmpeg("-f lavfi -i anoisesrc=d=4:a=0.1 a.ogg");
    Spectrum *stepped = open_spectrum("a.ogg");
    for (int n = 0; n < 96; n++) {
        const SpectrumRows rows = rows_at(stepped, ratio(n, 24));
        if (n % 19 != 1) continue;
        Spectrum *jumping = open_spectrum("a.ogg");
        rows_at(jumping, whole(4));
        const SpectrumRows alone = rows_at(jumping, ratio(n, 24));
        assert_memory_equal(&alone, &rows, sizeof rows);
        assert_true(rows.levels[200] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(mono_keeps_its_level_between_silences),
                                       MEDIA_TEST(resampling_keeps_phase_and_sides),
                                       MEDIA_TEST(samples_do_not_depend_on_earlier_reads),
                                       MEDIA_TEST(cover_art_is_no_video),
                                       MEDIA_TEST(a_track_keeps_its_offset_and_repeats),
                                       MEDIA_TEST(sound_has_its_exact_length),
                                       MEDIA_TEST(a_mix_fades_each_track_and_reads_from_anywhere),
                                       MEDIA_TEST(cut_off_sound_is_refused),
                                       MEDIA_TEST(tones_settle_at_the_analyser_s_levels),
                                       MEDIA_TEST(a_stopped_tone_fades_to_silence),
                                       MEDIA_TEST(the_upper_half_of_the_spectrum_is_left_out),
                                       MEDIA_TEST(the_wave_is_the_start_of_the_window_in_mono),
                                       MEDIA_TEST(the_spectrum_depends_on_time_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
