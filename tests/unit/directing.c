/* The clock, fades, filters and reels, through whole jobs. The shaders paint their uniforms as
 * bytes, so each expected value is a sum that can be done by hand. */
#include "media_fixture.h"

#include <math.h>

#define BYTES(rgb) "void mainImage(out vec4 c, vec2 p) { c = vec4(vec3(" rgb ") / 255., 1); }\n"
#define OLD "texture(iChannel0, p / iResolution.xy)"
#define SELF "#pragma shadervid -t iChannel0=self\n"

static const NamedValue files[] = {
    {"white.frag", BYTES("240") "vec2 mainSound(int n, float t) { return vec2(.5); }"},
    {"time.frag", BYTES("iTime * 40., iFrame, duration * 40.") "vec2 mainSound(int n, float t) { "
                                                               "return vec2(t / 4.); }"},
    {"count.frag", SELF BYTES(OLD ".r * 255. + 1., iTime * 40., iFrame")},
    {"delta.frag", SELF BYTES(OLD ".r * 255. + iTimeDelta * 100., iFrameRate, 0")},
    {"mean.frag",
     "#pragma shadervid -t iChannel0=count.frag\n" BYTES(OLD ".r * 255., iTime * 40., iFrame")},
    {"clear.frag", "void mainImage(out vec4 c, vec2 p) {"
                   "c = iTime < 1. ? vec4(1, 0, 0, .2) : vec4(0, 0, 1, .6); }"},
    {"edge.frag",
     "vec4 color_for_pixel(vec2 p, float t) { return vec4(vec3(gl_FragCoord.x < .5), 1); }"},
    {"add.frag", "uniform float by = 10.;" BYTES(OLD ".rgb * 255. + by")},
    {"scale.fs",
     "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}, {\"NAME\": \"by\", "
     "\"TYPE\": \"float\", \"DEFAULT\": 2, \"MIN\": 0, \"MAX\": 9}]}*/ void main() {"
     "gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).rgb * by, 0); }"},
    {"square.frag",
     "uniform sampler2D any; uniform vec2 resolution; void main() {"
     "vec4 c = texture2D(any, gl_FragCoord.xy / resolution); gl_FragColor = c * c.a * c; }"},
    {"sum.frag", "#pragma shadervid -t iChannel1=self\n" BYTES(
                     "255. * (" OLD " + texture(iChannel1, vec2(.5))).rgb")},
    {"two.frag", "#pragma shadervid -t iChannel1=add.frag -u add:by=3\n" BYTES(
                     "texture(iChannel1, vec2(.5)).rgb * 255. + " OLD ".rgb * 255.")},
    {"grain.frag", BYTES(OLD ".r * 255., iTime * 40., iFrame")},
    {"tinted.frag", "uniform float by = 1.;" BYTES("by")},
    {"own.frag", "uniform float duration = 5.;" BYTES("duration")},
    {"asks.frag",
     "#pragma shadervid --loop 1 --crossfade .5 --fade-out .25 --warmup .5 --then add.frag\n" BYTES(
         "iTime * 40.")},
    {"mix.glsl",
     "vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress); }"},
    {"mix.fs",
     "/*{\"INPUTS\": [{\"NAME\": \"startImage\", \"TYPE\": \"image\"}, {\"NAME\": \"endImage\", "
     "\"TYPE\": \"image\"}, {\"NAME\": \"progress\", \"TYPE\": \"float\"}]}*/ void main() {"
     "gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress); }"},
};

enum { SIDE = 2, FRAME_BYTES = SIDE * SIDE * 4, MOST_BYTES = 1 << 20 };

static char error[MESSAGE_SIZE];
static uint8_t written[MOST_BYTES];

/* `options` has NAME=VALUE or NAME, with spaces between. */
static sv_status render(const char *shader, const char *options) {
    sv_job *job = sv_job_new();
    sv_job_on_event(job, note_warning, NULL);
    *test_warnings = '\0';
    const Strings words =
        text_split(&test_arena,
                   text_format(&test_arena, "shader=%s size=%d fps=4 device=reference threads=1 %s",
                               shader, SIDE, options),
                   ' ');
    EACH (word, words) {
        const char *value = strchr(*word, '=');
        const char *name = text_slice(&test_arena, *word, strcspn(*word, "="));
        assert_int_equal(sv_job_set(job, name, value ? value + 1 : NULL), SV_OK);
    }
    const sv_status status = sv_job_render(job);
    snprintf(error, sizeof error, "%s", status ? sv_job_error(job) : "");
    sv_job_free(job);
    return status;
}

/* Into `written`. */
static size_t render_file(const char *shader, const char *options, const char *output) {
    if (render(shader, text_format(&test_arena, "%s output=%s", options, output)))
        fail_msg("%s %s: %s", shader, options, error);
    FILE *file = fopen(output, "rbe");
    assert_non_null(file);
    const size_t size = fread(written, 1, sizeof written, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

/* One channel of each frame's first pixel. */
static const char *channel(const char *shader, const char *options, char which) {
    const size_t size = render_file(shader, options, "a.raw");
    Builder text = {0};
    for (size_t at = strcspn("rgba", (const char[]){which, 0}); at < size; at += FRAME_BYTES)
        append_format(&test_arena, &text, "%s%d", text.count ? " " : "", written[at]);
    return built(&text);
}

typedef struct {
    const char *shader, *options;
    char channel;
    const char *wanted;
} Film;

static void check_films(const Film *films, int count) {
    int wrong = 0;
    for (const Film *film = films; film < films + count; film++) {
        const char *got = channel(film->shader, film->options, film->channel);
        if (same(got, film->wanted) && !*test_warnings) continue;
        print_error("%s %s: %c is %s, not %s. %s\n", film->shader, film->options, film->channel,
                    got, film->wanted, test_warnings);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

static void the_clock_steps_the_buffers(void **state) {
    (void)state;
    static const Film films[] = {
        {"time.frag", "duration=0.5", 'b', "20 20"},
        {"time.frag", "loop=0.6 crossfade=0.1 start=3", 'b', "24 24 24"},
        {"own.frag", "duration=0.5", 'r', "5 5"},
        {"count.frag", "duration=1 sim-fps=10", 'r', "1 3 6 8"},
        {"count.frag", "duration=1 sim-fps=10", 'g', "0 8 20 28"},
        {"count.frag", "duration=1 sim-fps=10", 'b', "0 2 5 7"},
        {"count.frag", "duration=1.5 sim-fps=2", 'r', "1 1 2 2 3 3"},
        {"delta.frag", "duration=1 sim-fps=10", 'r', "10 30 60 80"},
        {"delta.frag", "duration=0.5 sim-fps=10", 'g', "10 10"},
        {"mean.frag", "duration=1 sim-fps=10", 'g', "0 10 20 30"},
        {"count.frag", "duration=0.5 warmup=1", 'r', "5 6"},
        {"count.frag", "duration=0.5 warmup=0.9", 'g', "40 50"},
        {"count.frag", "duration=0.5 warmup=1 start=-1", 'g', "0 10"},
        {"count.frag", "duration=0.5 warmup=1 sim-fps=10", 'b', "10 12"},
        {"time.frag", "duration=0.5 warmup=1", 'g', "4 5"},
        {"count.frag", "duration=0.75 accumulate=7", 'r', "7 7 7"},
        {"count.frag", "duration=0.75 accumulate=7", 'g', "0 10 20"},
        {"mean.frag", "duration=0.5 accumulate=7", 'b', "6 6"},
        {"count.frag", "duration=0.5 accumulate=1", 'r', "1 1"},
        {"count.frag", "duration=0.5 accumulate=3 texture=iChannel0=self,steps=2", 'g', "0 10"},
    };
    check_films(films, COUNT(films));
}

static void fades_reach_their_ends(void **state) {
    (void)state;
    static const Film films[] = {
        {"white.frag", "duration=1.5 fade-in=1", 'r', "0 60 120 180 240 240"},
        {"white.frag", "duration=1.5 fade-out=0.75", 'r', "240 240 240 160 80 0"},
        {"white.frag", "duration=0.75 fade-in=0.5 fade-out=0.5", 'r', "0 60 0"},
        {"white.frag", "fade-in=1 time=0.1", 'r', "24"},
        {"white.frag", "duration=0.5 fade-in=0.5 start=3 warmup=1", 'r', "0 120"},
        {"white.frag", "duration=0.5 fade-in=1", 'a', "255 255"},
        {"white.frag", "duration=1 fade-in=0.75 alpha", 'a', "0 85 170 255"},
        {"white.frag", "duration=1 fade-in=0.75 alpha", 'r', "0 240 240 240"},
        /* 60 + 10 n fades into 10 n. */
        {"time.frag", "loop=1.5 crossfade=1", 'r', "60 55 50 45 40 50"},
        {"count.frag", "loop=1 crossfade=0.5", 'r', "5 4 3 4"},
        {"count.frag", "loop=1 crossfade=0.5 sim-fps=8 warmup=1", 'r', "17 15 13 15"},
        /* Halfway, blue at 0.6 outweighs red at 0.2 by three to one. */
        {"clear.frag", "loop=1 crossfade=0.5 alpha", 'b', "255 191 0 0"},
        {"clear.frag", "loop=1 crossfade=0.5 alpha", 'a', "153 102 51 51"},
        {"asks.frag", "strict", 'r', "70 60 50 0"},
        {"asks.frag", "duration=1 fade-out=0", 'r', "30 40 50 60"},
    };
    check_films(films, COUNT(films));
}

static void filters_take_the_finished_picture(void **state) {
    (void)state;
    static const Film films[] = {
        {"time.frag", "duration=0.5 then=add.frag then=scale.fs", 'r', "20 40"},
        {"time.frag", "duration=0.5 then=scale.fs then=add.frag then=add.frag", 'r', "20 40"},
        {"time.frag", "duration=0.25 then=add.frag then=scale.fs uniform=add:by=7", 'r', "14"},
        {"time.frag", "duration=0.25 then=add.frag uniform=by=7", 'r', "7"},
        {"tinted.frag", "duration=0.25 then=add.frag uniform=by=7", 'r', "17"},
        /* Two of four samples are white: the square of their mean, and not the mean of squares. */
        {"edge.frag", "duration=0.25 samples=2 then=square.frag", 'r', "64"},
        /* The first filter's 480 is cut to 255, and its alpha of 0 is ignored. */
        {"white.frag", "duration=0.25 then=scale.fs then=add.frag uniform=add:by=-55", 'r', "200"},
        {"white.frag", "duration=0.25 then=scale.fs then=square.frag", 'r', "255"},
        {"time.frag", "duration=1 then=sum.frag", 'r', "0 10 30 60"},
        {"time.frag", "duration=0.5 warmup=0.5 then=sum.frag", 'r', "30 60"},
        {"time.frag", "duration=0.5 then=two.frag", 'r', "3 23"},
        {"count.frag", "duration=0.75 accumulate=7 then=sum.frag", 'r', "7 14 21"},
        {"count.frag", "duration=0.75 sim-fps=8 then=grain.frag", 'b', "0 1 2"},
        /* A filter that moves loops too, and what a filter adds is faded too. */
        {"white.frag", "loop=1.5 crossfade=1 then=grain.frag", 'g', "60 55 50 45 40 50"},
        {"time.frag", "duration=0.75 fade-in=0.5 then=add.frag", 'r', "0 10 30"},
        {"add.frag", "duration=0.25 texture=iChannel0=shots/2.png then=add.frag", 'r', "60"},
    };
    check_films(films, COUNT(films));
}

static void reels_overlap_their_shots(void **state) {
    (void)state;
    static const Film films[] = {
        {"mix.glsl", "hold=1.25 overlap=0.5 bind=shots/2.png bind=shots/10.png bind=shots/2.png",
         'r', "40 40 40 40 120 200 200 120 40 40 40"},
        {"mix.fs", "hold=1 overlap=0.5 bind=shots/*.png", 'r', "40 40 40 120 200 200"},
        {"mix.glsl", "overlap=1 fps=1 bind=shots/2.png bind=shots/10.png", 'r', "40 40 40 200 200"},
        {"mix.glsl", "hold=2 fps=2 bind=shots/2.png bind=shots/10.png", 'r',
         "40 40 40 120 200 200"},
        {"mix.glsl", "hold=0.5 overlap=0 bind=shots", 'r', "40 40 0 10 20 30 200 200"},
        {"mix.glsl", "hold=1 overlap=0.5 bind=shots", 'r', "40 40 40 25 20 115 200 200"},
        {"mix.glsl", "hold=0.5 overlap=0 bind=shots start=1 duration=1.5", 'r',
         "20 30 200 200 200 200"},
        {"mix.glsl", "hold=0.5 bind=shots/2.png", 'r', "40 40"},
        {"mix.glsl", "hold=0.5 overlap=0 bind=shots/*.png loop=1 crossfade=0.5 then=add.frag", 'r',
         "210 130 210 210"},
    };
    check_films(films, COUNT(films));
}

static void any_frame_is_the_same_alone(void **state) {
    (void)state;
    static const NamedValue jobs[] = {
        {"mean.frag", "loop=2 crossfade=1 sim-fps=7 warmup=0.5 fade-out=0.5 then=grain.frag"},
        {"count.frag", "loop=2 crossfade=1.5 accumulate=3 fade-in=0.3 then=sum.frag"},
        {"mix.glsl", "hold=1 overlap=0.5 bind=shots motion-blur=2"}};
    static const int order[] = {7, 2, 3, 0, 5, 1, 6, 4};
    for (int i = 0; i < COUNT(jobs); i++) {
        uint8_t all[COUNT(order)][FRAME_BYTES];
        assert_int_equal(render_file(jobs[i].name, jobs[i].value, "a.raw"), sizeof all);
        memcpy(all, written, sizeof all);
        assert_memory_not_equal(all[1], all[5], FRAME_BYTES);
        render_file(jobs[i].name,
                    text_format(&test_arena, "%s frames=7,2,3,0,5,1,6,4", jobs[i].value), "a.raw");
        for (int k = 0; k < COUNT(order); k++)
            assert_memory_equal(written + k * FRAME_BYTES, all[order[k]], FRAME_BYTES);
    }
}

/* The left side at each quarter of a second, in hundredths. */
static const char *levels(const char *shader, const char *options) {
    const size_t size =
        render_file(shader, text_format(&test_arena, "%s audio-codec=pcm_s16le", options), "a.wav");
    const uint8_t *data = (const uint8_t *)memmem(written, size, "data", 4) + 8;
    Builder text = {0};
    for (; data < written + size; data += 44100)
        append_format(&test_arena, &text, "%s%ld", text.count ? " " : "",
                      lround((int16_t)(data[0] | data[1] << 8) / 327.68));
    return built(&text);
}

static void sound_follows_the_pictures(void **state) {
    (void)state;
    assert_string_equal(levels("white.frag", "duration=1.75 fade-in=0.5 fade-out=0.5"),
                        "0 25 50 50 50 25 0");
    /* (t + 2) / 4 fades into t / 4. */
    assert_string_equal(levels("time.frag", "loop=2 crossfade=1 fps=1 start=0.04"),
                        "51 45 39 32 26 32 39 45");
    /* The clip's sound is 0.5 throughout. */
    assert_string_equal(levels("mix.glsl", "hold=1 overlap=0.5 bind=shots"), "0 0 0 25 50 25 0 0");
    assert_string_equal(
        levels("mix.glsl", "overlap=0.5 bind=shots/5.mkv bind=shots/5.mkv fade-in=0.5"),
        "0 25 50 50 50 50");
    assert_string_equal(levels("add.frag", "bind=shots/5.mkv loop=1 crossfade=0.5 fade-out=0.5"),
                        "50 50 25 0");
}

static void what_cannot_work_says_why(void **state) {
    (void)state;
    static const struct {
        const char *shader, *options;
        sv_status status;
        const char *words;
    } cases[] = {
        {"time.frag", "crossfade=1", SV_USAGE, "give its length with --loop"},
        {"time.frag", "crossfade=2 loop=1", SV_USAGE, "longer than the loop of 1 s"},
        {"count.frag", "accumulate=2 sim-fps=3", SV_USAGE, "cannot go with --sim-fps"},
        {"count.frag", "accumulate=2 warmup=3", SV_USAGE, "cannot go with --warmup"},
        {"count.frag", "warmup=99999999", SV_INPUT, "past the limit"},
        {"count.frag", "sim-fps=1000 duration=999999", SV_INPUT, "past the limit"},
        {"time.frag", "accumulate=2 strict", SV_USAGE, "the shader has no buffers"},
        {"time.frag", "sim-fps=2 strict", SV_USAGE, "the shader has no buffers"},
        {"time.frag", "uniform=duration_=2", SV_USAGE, "did you mean 'duration'"},
        {"white.frag", "uniform=duration=2", SV_USAGE, "no uniform of that name"},
        {"time.frag", "fade-in=1 size=20000x2", SV_INPUT, "past the limit of 16384"},
        {"time.frag", "then=white.frag", SV_USAGE, "no input for the picture"},
        {"time.frag", "then=absent.frag", SV_INPUT, "absent.frag"},
        {"time.frag", "then=add.frag uniform=add:bye=1", SV_USAGE, "did you mean 'by'"},
        {"time.frag", "then=square.frag texture=any=shots/2.png", SV_USAGE, "any"},
        {"add.frag", "hold=1 bind=shots", SV_USAGE, "needs a transition"},
        {"mix.glsl", "hold=1 bind=shots", SV_USAGE,
         "5.mkv lasts 1 s, too short for two overlaps of 1 s; give --overlap 0.5 or less"},
        {"mix.glsl", "hold=0.5 bind=shots/*.png", SV_USAGE, "give a longer --hold"},
        {"mix.glsl", "hold=1 bind=shots/2.png bind=tone.wav", SV_USAGE, "give it with --audio"},
        {"mix.glsl", "hold=1 bind=shots/2.png texture=to=shots/2.png", SV_USAGE,
         "a reel fills 'to' itself"},
        {"mix.glsl", "hold=1 bind=odd", SV_INPUT, "holds no pictures or videos"},
        {"mix.glsl", "hold=1 bind=odd strict", SV_INPUT, "a.cr3 is left out"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        const sv_status status =
            render(cases[i].shader, text_format(&test_arena, "%s output=a.raw", cases[i].options));
        if (status != cases[i].status || !strstr(error, cases[i].words))
            fail_msg("%s: status %d: %s", cases[i].options, status, error);
    }
}

/* Finished work is passed over if its hash is the same, and refused if not. */
static void only_options_in_use_name_the_job(void **state) {
    (void)state;
    static const char *const idle = "crossfade=0 fade-in=0 fade-out=0 warmup=0 sim-fps=4";
    static const char *const used[] = {"crossfade=0.5",    "fade-in=0.5",  "fade-out=0.5",
                                       "sim-fps=8",        "accumulate=1", "then=add.frag",
                                       "warmup=1 start=-1"};
    static const char *const base = "loop=1 frames=0 resume output=kept/%d.png";
    assert_int_equal(render("count.frag", base), SV_OK);
    assert_int_equal(render("count.frag", text_format(&test_arena, "%s %s", base, idle)), SV_OK);
    for (int i = 0; i < COUNT(used); i++) {
        assert_int_not_equal(render("count.frag", text_format(&test_arena, "%s %s", base, used[i])),
                             SV_OK);
        assert_non_null(strstr(error, "different"));
    }
    static const char *const reel =
        "duration=1 frames=0 resume output=reel/%d.png bind=shots/*.png";
    assert_int_equal(render("mix.glsl", text_format(&test_arena, "%s hold=3", reel)), SV_OK);
    assert_int_equal(render("mix.glsl", text_format(&test_arena, "%s overlap=1", reel)), SV_OK);
    assert_int_not_equal(render("mix.glsl", text_format(&test_arena, "%s hold=2", reel)), SV_OK);
    assert_int_not_equal(render("mix.glsl", text_format(&test_arena, "%s overlap=0", reel)), SV_OK);
}

static int make_inputs(void **state) {
    if (enter_folder(state)) return -1;
    for (int i = 0; i < COUNT(files); i++) {
        FILE *file = fopen(files[i].name, "we");
        if (!file || fputs(files[i].value, file) < 0 || fclose(file)) return -1;
    }
    shell("mkdir shots odd && touch shots/notes.txt shots/.hidden odd/a.cr3");
    return render("tinted.frag", "uniform=by=40 output=shots/2.png") ||
           render("tinted.frag", "uniform=by=200 depth=16 size=3x5 output=shots/10.png") ||
           render("white.frag", "duration=1 output=tone.wav") ||
           render("time.frag",
                  "duration=1 audio=tone.wav codec=ffv1 audio-codec=flac output=shots/5.mkv");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_clock_steps_the_buffers),
                                       cmocka_unit_test(fades_reach_their_ends),
                                       cmocka_unit_test(filters_take_the_finished_picture),
                                       cmocka_unit_test(reels_overlap_their_shots),
                                       cmocka_unit_test(any_frame_is_the_same_alone),
                                       cmocka_unit_test(sound_follows_the_pictures),
                                       cmocka_unit_test(what_cannot_work_says_why),
                                       cmocka_unit_test(only_options_in_use_name_the_job)};
    return cmocka_run_group_tests(tests, make_inputs, leave_folder);
}
