/* Encoders that this machine lacks, or that fail. The linker sends two of FFmpeg's functions here.
 */
#include "encode/codecs.h"
#include "encode/encoder.h"
#include "media_fixture.h"

#include <errno.h>

static const char *missing = ""; /* a word list of encoders that FFmpeg is built without */
static const char *working;      /* if set, the only encoder that opens */
static int failure_errno;

const AVCodec *real_find(const char *name) __asm__("__real_avcodec_find_encoder_by_name");
const AVCodec *find(const char *name) __asm__("__wrap_avcodec_find_encoder_by_name");
const AVCodec *find(const char *name) { return word_in(name, missing) ? NULL : real_find(name); }

int open_codec(AVCodecContext *, const AVCodec *, AVDictionary **) __asm__("__wrap_avcodec_open2");
int open_codec(AVCodecContext *context, const AVCodec *codec, AVDictionary **options) {
    errno = failure_errno;
    return same(codec->name, working) ? 0 : AVERROR_EXTERNAL;
}

static Settings more; /* what else is asked for */

typedef struct {
    const char *codec, *crf;
    EncoderSetup setup;
} Choice;

static void run_choice(void *context) {
    Choice *choice = context;
    Settings *settings = NEW(&test_arena, Settings);
    *settings = more;
    if (choice->codec) PUSH(&test_arena, settings->codecs, choice->codec);
    if (choice->crf) PUSH(&test_arena, settings->crfs, choice->crf);
    CodecChooser *chooser = codecs_begin(&test_arena, settings, false);
    codecs_choose(chooser, &choice->setup);
    codecs_end(chooser);
}

/* Its codec is NULL after a refusal. */
static EncoderSetup choose(const char *codec, const char *crf) {
    Choice choice = {codec,
                     crf,
                     {.name = "a.mkv",
                      .format = format_named("mkv"),
                      .width = 1000,
                      .height = 1000,
                      .fps = whole(25)}};
    log_restart(&test_log, false, 0);
    return arena_try(&test_arena, run_choice, &choice) ? choice.setup : (EncoderSetup){0};
}

/* Each option is tried on FFmpeg's own table for that encoder, so a wrong name shows. */
static void hardware_gets_its_own_quality_setting(void **state) {
    static const char *const cases[][3] = {
        {"h264_nvenc", NULL, "rc=vbr b=0 cq=18 "},
        {"hevc_nvenc", "28", "rc=vbr b=0 cq=28 "},
        {"hevc_qsv", NULL, "global_quality=20 "},
        {"h264_vaapi", "23", "rc_mode=CQP global_quality=23 "},
        {"vp9_vaapi", "30", "rc_mode=CQP global_quality=120 "},
        {"h264_v4l2m2m", NULL, "b=5000000 "},
        {"h264_v4l2m2m", "24", "b=2500000 "},
    };
    int tried = 0;
    for (int i = 0; i < COUNT(cases); i++) {
        if (!real_find(cases[i][0])) continue;
        const EncoderSetup setup = choose(cases[i][0], cases[i][1]);
        Builder text = {0};
        EACH (option, setup.options)
            append_format(&test_arena, &text, "%s=%s ", option->key, option->value);
        assert_string_equal(built(&text), cases[i][2]);
        tried++;
    }
    if (!tried) skip();
}

/* The options are part of the job's hash. */
static void parts_from_hardware_keep_the_first_releases_options(void **state) {
    if (!real_find("h264_nvenc")) skip();
    more = (Settings){.shards = 2};
    const EncoderSetup plain = choose("h264_nvenc", NULL), asked = choose("h264_nvenc", "18");
    more = (Settings){0};
    assert_non_null(plain.codec);
    assert_int_equal(plain.options.count, 0);
    assert_int_equal(asked.options.count, 3);
}

static void what_x264_would_refuse_on_stderr_is_refused_first(void **state) {
    static const char *const cases[][3] = {{"tune=film,FastDecode", "yuv420p", ""},
                                           {"tune=film+grian", "yuv420p", "did you mean 'grain'"},
                                           {"preset=3", "yuv420p", ""},
                                           {"preset=quick", "yuv420p", "no preset 'quick'"},
                                           {"profile=baseline", "yuv420p", ""},
                                           {"profile=low", "yuv420p", "no profile 'low'"},
                                           {"profile=high", "yuv420p10le", "high10 can"},
                                           {"profile=high10", "yuv422p", "high422 can"},
                                           {"profile=high422", "yuv444p", "high444 can"},
                                           {"profile=high444", "yuv444p", ""}};
    for (int i = 0; i < COUNT(cases); i++) {
        PUSH(&test_arena, more.codec_options, cases[i][0]);
        PUSH(&test_arena, more.pix_fmts, cases[i][1]);
        const bool is_taken = choose("libx264", NULL).codec;
        more = (Settings){0};
        assert_int_equal(is_taken, !*cases[i][2]);
        assert_non_null(strstr(test_log.message, cases[i][2]));
    }
}

static void without_x264_another_encoder_is_used_or_the_cause_is_named(void **state) {
    missing = "libx264|libopenh264";
    for (int named = 0; named < 2; named++) {
        assert_null(choose(named ? "h264" : NULL, NULL).codec);
        assert_non_null(strstr(test_log.message, "built without libx264"));
        assert_non_null(strstr(test_log.message, "--codec of hevc"));
    }
    working = "h264_v4l2m2m";
    const AVCodec *chosen = choose(NULL, "20").codec;
    missing = "";
    assert_ptr_equal(chosen, real_find(working));
    working = NULL;
}

static void a_library_that_finds_no_memory_is_not_blamed_on_the_options(void **state) {
    const EncoderSetup setup = choose(NULL, NULL);
    for (int lacks_memory = 0; lacks_memory < 2; lacks_memory++) {
        failure_errno = lacks_memory ? ENOMEM : 0;
        log_restart(&test_log, false, 0);
        assert_null(encoder_open(&test_log, &setup, false));
        assert_int_equal(test_log.status, lacks_memory ? SV_DEVICE : SV_USAGE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(hardware_gets_its_own_quality_setting),
        MEDIA_TEST(parts_from_hardware_keep_the_first_releases_options),
        MEDIA_TEST(what_x264_would_refuse_on_stderr_is_refused_first),
        MEDIA_TEST(without_x264_another_encoder_is_used_or_the_cause_is_named),
        MEDIA_TEST(a_library_that_finds_no_memory_is_not_blamed_on_the_options)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
