/* Uniforms and pictures from memory, between frames. */
#include "job/job.h"

#undef fail /* cmocka has its own */
#include "engine_jobs.h"

#include <math.h>

#define MAIN(body) "void mainImage(out vec4 c, vec2 p) {" body "}"
#define SET(job, name, ...)                                \
    sv_job_set_uniform(job, name, (double[]){__VA_ARGS__}, \
                       sizeof((double[]){__VA_ARGS__}) / sizeof(double))
#define SHOWS(job, frame, y, ...) assert_pixel(job, frame, y, (float[]){__VA_ARGS__})

/* The left pixel of a row, counted from the top. */
static void assert_pixel(sv_job *job, int frame, int y, const float wanted[3]) {
    float pixels[HEIGHT][WIDTH][4];
    if (sv_job_frame_float(job, frame, **pixels, sizeof *pixels, sizeof pixels))
        fail_msg("%s", sv_job_error(job));
    for (int c = 0; c < 3; c++) assert_float_equal(pixels[y][0][c], wanted[c], 1e-5);
}

static void assert_refused(const sv_job *job, sv_status status, const char *words) {
    assert_int_equal(status, SV_USAGE);
    if (!strstr(sv_job_error(job), words)) fail_msg("%s", sv_job_error(job));
}

static void count_compiles(const sv_event *event, void *count) {
    *(int *)count += event->kind == SV_EVENT_DETAIL && starts_with(event->text, "device: ");
}

/* Starting again would give the sums of the last values alone. */
static void changes_keep_the_program_and_the_state(void **state) {
    static const char text[] = "#pragma shadervid -t iChannel0=self\n"
                               "uniform float unset, initial = 2.;" MAIN(
                                   "c = texelFetch(iChannel0, ivec2(p), 0) + vec4(unset, initial, "
                                   "texture(iChannel1, p).r, 0);");
    const char *const devices[] = {engine_device(), "cpu"};
    for (int i = 0; i < COUNT(devices); i++) {
        sv_job *job = job_for(text, devices[i]);
        int compiles = 0;
        sv_job_on_event(job, count_compiles, &compiles);
        SHOWS(job, 1, 0, 0, 4, 0);
        assert_int_equal(SET(job, "unset", -3), SV_OK);
        assert_int_equal(SET(job, "initial", 10), SV_OK);
        assert_refused(job, SET(job, "initial", 1, 2), "takes 1 value, not 2");
        assert_int_equal(sv_job_set_texture(job, "iChannel1", "\xff", 1, 1, 1, 1, SV_PIXEL_U8),
                         SV_OK);
        SHOWS(job, 2, 0, -3, 14, 1);
        assert_int_equal(
            sv_job_set_texture(job, "iChannel1", &(float){7}, 1, 1, 4, 1, SV_PIXEL_F32), SV_OK);
        SHOWS(job, 3, 0, -6, 24, 8);
        assert_int_equal(SET(job, "unset", 1), SV_OK);
        SHOWS(job, 3, 0, 4, 40, 28); /* the same frame again is run from the start */
        assert_int_equal(compiles, 1);
        sv_job_free(job);
    }
}

static void every_shape_of_uniform_is_taken(void **state) {
    sv_job *job = job_for(
        "struct S { float f; }; uniform S s; uniform int n[3]; uniform mat2 m = mat2(9);" MAIN(
            "c = vec4(s.f + iTime, n[0] + 10 * n[2], m[1][0], 1);"),
        engine_device());
    SHOWS(job, 0, 0, 0, 0, 0);
    assert_int_equal(SET(job, "s.f", 0.5), SV_OK);
    assert_int_equal(SET(job, "iTime", 4), SV_OK);
    assert_int_equal(SET(job, "n[0]", 8), SV_OK);
    assert_int_equal(SET(job, "n", 1, 2, 3), SV_OK);
    assert_int_equal(SET(job, "n[2]", 5), SV_OK);
    SHOWS(job, 0, 0, 4.5F, 51, 0);
    assert_int_equal(SET(job, "m", 1, 2, 3, 4), SV_OK);
    SHOWS(job, 0, 0, 4.5F, 51, 3);
    assert_refused(job, SET(job, "n[3]", 1), "no uniform of that name");
    assert_refused(job, SET(job, "n[0]", 3e9), "does not fit");
    assert_refused(job, SET(job, "s.f", NAN), "does not fit");
    assert_refused(job, SET(job, "iTim", 1), "did you mean 'iTime'");
    assert_refused(job, SET(job, "other:s.f", 1), "no pass 'other'");
    assert_refused(job, sv_job_set_uniform(job, "m", NULL, 4), "give a number");
    assert_refused(job, sv_job_set_uniform(job, NULL, NULL, 0), "needs a name");
    sv_job_free(job);
}

static void a_picture_has_its_top_row_first_and_its_own_size(void **state) {
    static const uint8_t rows[] = {255, 0, 51, 99, 0, 102, 0, 99}; /* each with a byte to spare */
    sv_job *job = job_for(MAIN("c = texelFetch(iChannel0, ivec2(0, p.y / 5.), 0);"
                               "c.rgb *= c.a * iChannelResolution[0].y;"),
                          engine_device());
    set_option(job, "strict", NULL); /* nothing is unbound */
    assert_int_equal(sv_job_set_texture(job, "iChannel0", rows, 1, 2, 4, 3, SV_PIXEL_U8), SV_OK);
    SHOWS(job, 0, 0, 2, 0, 0.4F);
    SHOWS(job, 0, HEIGHT - 1, 0, 0.8F, 0);
    assert_int_equal(sv_job_set_texture(job, "iChannel0", rows, 1, 3, 2, 1, SV_PIXEL_U8), SV_OK);
    SHOWS(job, 0, 0, 0.6F, 0.6F, 0.6F);
    assert_refused(job, sv_job_set_texture(job, "iChannel0", rows, 1, 1, 4, 2, SV_PIXEL_U8),
                   "not 2");
    assert_refused(job, sv_job_set_texture(job, "iChannel0", rows, 2, 1, 4, 3, SV_PIXEL_U8),
                   "stride");
    assert_refused(job, sv_job_set_texture(job, "iChannel0", NULL, 1, 1, 4, 4, SV_PIXEL_U8),
                   "no pixels");
    assert_refused(job, sv_job_set_texture(job, "iChannel9", rows, 1, 1, 4, 4, SV_PIXEL_U8),
                   "no sampler");
    assert_int_equal(sv_job_set_texture(job, "iChannel0", rows, SIZE_MAX, 2, 4, 4, SV_PIXEL_U8),
                     SV_INPUT);
    sv_job_free(job);
}

static void values_outlast_options_until_one_overrides_them(void **state) {
    static const char other[] = "uniform float b;" MAIN("c = b + texture(iChannel0, p);");
    sv_job *job = job_for("uniform float a, b;" MAIN("c = vec4(a, b, texture(iChannel0, p).b, 1);"),
                          engine_device());
    assert_int_equal(SET(job, "a", 1), SV_OK);
    assert_int_equal(SET(job, "b", 2), SV_OK);
    assert_int_equal(sv_job_set_texture(job, "iChannel0", "\x33", 1, 1, 1, 1, SV_PIXEL_U8), SV_OK);
    set_option(job, "uniform", "b=3");
    sv_job *copy = sv_job_copy(job);
    assert_int_equal(sv_job_set_source(job, "other.frag", other, strlen(other)), SV_OK);
    assert_int_equal(sv_job_describe(job), SV_OK);
    assert_non_null(
        strstr(sv_job_diagnostic(job, 0)->message, "a, which was given from memory, is not used"));
    sv_job_free(job);
    SHOWS(copy, 0, 0, 1, 3, 0.2F);
    assert_int_equal(drawing_of(copy).bytes[0][0][2], 0x33);
}

static void changes_take_no_more_memory_each_time(void **state) {
    sv_job *job =
        job_for("uniform float a;" MAIN("c = a + texture(iChannel0, p);"), engine_device());
    size_t size = 0;
    for (int i = 0; i < 2000; i++) {
        assert_int_equal(SET(job, "a", i), SV_OK);
        assert_int_equal(sv_job_set_texture(job, "iChannel0", "", 1, 1, 1, 1, SV_PIXEL_U8), SV_OK);
        SHOWS(job, i, 0, (float)i, (float)i, (float)i);
        if (!i) size = job->work.total + job->options.total;
    }
    assert_int_equal(job->work.total + job->options.total, size);
    sv_job_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_keep_the_program_and_the_state),
        cmocka_unit_test(every_shape_of_uniform_is_taken),
        cmocka_unit_test(a_picture_has_its_top_row_first_and_its_own_size),
        cmocka_unit_test(values_outlast_options_until_one_overrides_them),
        cmocka_unit_test(changes_take_no_more_memory_each_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
