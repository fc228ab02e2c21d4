/* Walks the option table against every kind of scene and of output, and the keys of -t against
 * every kind of source. Each must change what is written, or else be named in a message; and one
 * that changes it must not be said to have no effect. */
#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"
#include "options/texture_keys.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#undef fail /* cmocka has its own */
#include <cmocka.h>

/* A value for each option that is unlike the scenes' own; "" for a switch. */
static const NamedValue trials[] = {{"size", "18"},
                                    {"fps", "5"},
                                    {"duration", "1"},
                                    {"loop", "0.3"},
                                    {"start", "1"},
                                    {"samples", "4"},
                                    {"motion-blur", "3"},
                                    {"shutter", "2"},
                                    {"linear", ""},
                                    {"alpha", ""},
                                    {"uniform", "tint=0.9"},
                                    {"texture", "iChannel3=stock/1.png"},
                                    {"vertex", "half.vert"},
                                    {"mesh", "2"},
                                    {"dialect", "pixel"},
                                    {"common", "common.glsl"},
                                    {"define", "BRIGHT"},
                                    {"include", "absent"},
                                    {"date", "2001-02-03"},
                                    {"audio", "sound.wav"},
                                    {"pass", "absent"},
                                    {"show", "2:p.x"},
                                    {"range", "0:2"},
                                    {"media", "stock"},
                                    {"id", "absent"},
                                    {"frames", "1"},
                                    {"time", "0.25"},
                                    {"sheet", "2x1"},
                                    {"codec", "ffv1"},
                                    {"crf", "40"},
                                    {"bitrate", "2k"},
                                    {"preset", "ultrafast"},
                                    {"pix-fmt", "yuv422p"},
                                    {"audio-codec", "flac"},
                                    {"transfer", "bt709"},
                                    {"plays", "2"},
                                    {"depth", "16"},
                                    {"crossfade", "0.3"},
                                    {"fade-in", "0.3"},
                                    {"fade-out", "0.3"},
                                    {"sim-fps", "8"},
                                    {"warmup", "1"},
                                    {"accumulate", "2"},
                                    {"then", "flat.frag"},
                                    {"hold", "2"},
                                    {"overlap", "0.5"},
                                    {"dither", ""},
                                    {"mouse", "0.5,0.5"},
                                    {"key", "a@0-1"},
                                    {"ease", "smooth"},
                                    {"keys", "keys.csv"},
                                    {"draft", ""},
                                    {"max-size", "2k"},
                                    {"colors", "4"},
                                    {"shard", "2/2"},
                                    {"sampling", "adaptive"},
                                    {"codec-option", "crf=40"},
                                    {"output", "out/b.raw"},
                                    {"format", "hash"},
                                    {"no-clobber", ""},
                                    {"resume", ""},
                                    {"depfile", "out/a.d"}};

#define BODY                                                                 \
    "uniform float tint = .5; void mainImage(out vec4 c, vec2 p) {"          \
    "  c = vec4(fract(p.x * .37 + iTime * 1.3), step(p.y, p.x * .7) * tint," \
    "           iDate.y / 12. + p.y / 99., .3) + texture(iChannel3, p / 9.) * .1;"
#define ENDING(newline) newline "#ifdef BRIGHT" newline "c += .1;" newline "#endif" newline "}"

static const NamedValue files[] = {
    {"plain.frag", BODY ENDING("\n")},
    {"summed.frag", "#pragma shadervid --samples 2 --motion-blur 2\n" BODY ENDING("\n")},
    {"export.json",
     "{\"renderpass\": [{\"type\": \"common\", \"code\": \"\"}, {\"type\": \"image\", \"inputs\": "
     "[{\"channel\": 3, \"ctype\": \"texture\", \"src\": \"/media/0.png\"}], \"code\": \"" BODY
         ENDING("\\n") "\"}]}"},
    {"fine.frag",
     "void main() { float s = 0.; for (int i = 0; i < 99; i++) s += sin(gl_FragCoord.x * 6.283);"
     "gl_FragColor = vec4(.5 + s * 1e-4 + .01 * cos(gl_FragCoord.y * 6.283)); }"},
    {"common.glsl", "#define BRIGHT\n"},
    {"keys.csv", "time,tint\n0,0\n1,1\n"},
    {"half.vert", "void main() { gl_Position = vec4(0, 0, 0, 1); }"},
    {"tone.frag", "vec2 mainSound(int n, float t) { return vec2(sin(t * t * 4e3) * .5); }"},
    {"counts.frag", "#pragma shadervid -t iChannel0=self\nvoid mainImage(out vec4 c, vec2 p) {"
                    "c = fract(texture(iChannel0, p / iResolution.xy) + vec4(p * .13, .1, 0)); }"},
    {"flat.frag", "void mainImage(out vec4 c, vec2 p) {"
                  "c = fract(texture(iChannel0, p / 5.3 - 1.) + vec4(p * .13, .1, 0)); }"},
    {"cube.frag", "uniform samplerCube iChannel0;"
                  "void main() { gl_FragColor = texture(iChannel0, vec3(uv * 6. - 3., 1)); }"},
    {"volume.frag", "uniform sampler3D iChannel0;"
                    "void main() { gl_FragColor = texture(iChannel0, vec3(uv * 3. - 1., .3)); }"}};

typedef struct {
    char digest[DIGEST_SIZE]; /* of all that is in out/; "" after a failure */
    char said[8192];
} Result;

static Arena arena;
static char folder[] = "/tmp/shadervid-reach-XXXXXX";

static void hear(Result *result, const char *text) {
    const size_t used = strlen(result->said);
    snprintf(result->said + used, sizeof result->said - used, "%s\n", text);
}

static void on_event(const sv_event *event, void *result) {
    if (event->kind == SV_EVENT_WARNING || event->kind == SV_EVENT_NOTE) hear(result, event->text);
}

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

/* Empties the folder. */
static void digest_outputs(char digest[DIGEST_SIZE]) {
    Builder all = {0};
    glob_t found = {0};
    glob("out/{,.}*.*", GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!path_is_file(path)) continue;
        assert_true(digest_file(NULL, path, digest));
        append_format(&arena, &all, "%s %s\n", path, digest);
        assert_int_equal(unlink(path), 0);
    }
    globfree(&found);
    assert_true(digest_text(NULL, built(&all), digest));
}

/* `extra` has NAME=VALUE, with '|' between. */
static Result render(const char *shader, const char *output, const char *extra) {
    Result result = {0};
    if (strstr(extra, "no-clobber")) write_file(output, "old", 3);
    sv_job *job = sv_job_new();
    sv_job_on_event(job, on_event, &result);
    const Strings options =
        text_split(&arena,
                   text_format(&arena, "shader=%s|output=%s|fps=4|duration=0.5|threads=1|%s",
                               shader, output, extra),
                   '|');
    EACH (option, options) {
        const char *value = strchr(*option, '=') + 1;
        const char *name = text_slice(&arena, *option, (size_t)(value - 1 - *option));
        assert_int_equal(sv_job_set(job, name, *value ? value : NULL), SV_OK);
    }
    const sv_status status = sv_job_render(job);
    digest_outputs(result.digest);
    if (status != SV_OK) *result.digest = '\0';
    hear(&result, sv_job_error(job));
    sv_job_free(job);
    return result;
}

/* Returns 1 if it is wrong. A refusal needs no name, since nothing passes in silence then. */
static int judge(const Result *usual, const Result *tried, const char *name, const char *where) {
    const bool has_effect = !same(usual->digest, tried->digest);
    const bool is_right =
        has_effect
            ? !*tried->digest || !strstr(tried->said, text_format(&arena, "%s has no effect", name))
            : strstr(tried->said, name) != NULL;
    if (!is_right)
        print_error("%s on %s has %s effect, and says: %s\n", name, where, has_effect ? "an" : "no",
                    tried->said);
    return !is_right;
}

static const char *trial_of(const sv_option *option) {
    for (int i = 0; i < COUNT(trials); i++)
        if (same(trials[i].name, option->name))
            return text_format(&arena, "%s=%s", option->name, trials[i].value);
    fail_msg("give --%s a value in trials[]", option->name);
    return NULL;
}

/* Tries the group's options, and those in `more`, but not those in `except`. */
static int walk(const char *group, const char *more, const char *except, const char *shader,
                const char *output, const char *base) {
    const Result usual = render(shader, output, base);
    assert_string_not_equal(usual.digest, "");
    int wrong = 0;
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++) {
        if (!(same(option->group, group) || word_in(option->name, more)) ||
            word_in(option->name, except))
            continue;
        const Result tried =
            render(shader, output, text_format(&arena, "%s|%s", base, trial_of(option)));
        const char *name = same(option->name, "include") ? "-I" : option->name;
        wrong += judge(&usual, &tried, name, text_format(&arena, "%s to %s", shader, output));
    }
    return wrong;
}

static void scene_options_reach_every_kind_of_scene(void **state) {
    (void)state;
    static const char *const shaders[] = {"plain.frag", "summed.frag", "export.json"};
    int wrong = 0;
    for (int i = 0; i < COUNT(shaders); i++)
        wrong += walk("scene", "", "", shaders[i], "out/a.raw", "size=16");
    assert_int_equal(wrong, 0);
}

/* Its shader reads neither the date nor a macro. */
static void scene_options_reach_a_still(void **state) {
    (void)state;
    assert_int_equal(walk("", "duration|loop|date|define", "", "flat.frag", "out/a.png", "size=4"),
                     0);
}

/* A frame of one block is always shaded in full. */
static void sampling_reaches_a_larger_frame(void **state) {
    (void)state;
    assert_int_equal(
        walk("", "sampling", "", "fine.frag", "out/a.png", "size=160|samples=3|sampling=full"), 0);
}

static void output_options_reach_every_format(void **state) {
    (void)state;
    const sv_option *format;
    for (size_t i = 0; !same((format = sv_option_at(i))->name, "format");) i++;
    const Strings formats = text_split(&arena, format->choices, '|');
    int wrong = 0;
    EACH (each, formats) {
        if (same(*each, "null")) continue;
        /* A GIF is dithered already, and a hash has the format that is tried. */
        const char *except = same(*each, "gif") ? "dither" : same(*each, "hash") ? "format" : "";
        const bool is_sound = same(*each, "wav");
        wrong +=
            walk("output", is_sound ? "audio|alpha|size|samples" : "audio", except, "plain.frag",
                 text_format(&arena, "out/a.%s", *each), is_sound ? "audio=tone.frag" : "size=16");
    }
    assert_int_equal(wrong, 0);
}

static void texture_keys_reach_every_kind_of_source(void **state) {
    (void)state;
    static const char *const values[KEY_COUNT] = {
        [KEY_FILTER] = "nearest", [KEY_WRAP] = "mirror", [KEY_FLIP] = "no",
        [KEY_TYPE] = "3d",        [KEY_START] = "0.25",  [KEY_FPS] = "1",
        [KEY_SIZE] = "3",         [KEY_SCALE] = "0.5",   [KEY_ORDER] = "1",
        [KEY_STEPS] = "2",        [KEY_FIT] = "contain", [KEY_FONT] = "DejaVu Serif"};
    static const NamedValue sources[] = {
        {"flat.frag", "stock/0.png"},   {"cube.frag", "face.png"},
        {"volume.frag", "volume.bin"},  {"flat.frag", "clip.mkv"},
        {"flat.frag", "stock/%d.png"},  {"flat.frag", "sound.wav"},
        {"flat.frag", "builtin:noise"}, {"flat.frag", "counts.frag"},
        {"flat.frag", "self"},          {"flat.frag", "text:L"}};
    int wrong = 0;
    for (int i = 0; i < COUNT(sources); i++) {
        const char *shader = sources[i].name, *source = sources[i].value;
        const char *base = text_format(&arena, "size=8|texture=iChannel0=%s", source);
        const Result usual = render(shader, "out/a.raw", base);
        assert_string_not_equal(usual.digest, "");
        for (TextureKey key = 0; key < KEY_COUNT; key++) {
            /* One buffer has no other to run before, and a cube's own flip is no. */
            if (key == KEY_ORDER && same(source, "counts.frag")) continue;
            const char *value = key == KEY_FLIP && same(shader, "cube.frag")     ? "yes"
                                : key == KEY_TYPE && same(shader, "volume.frag") ? "2d"
                                                                                 : values[key];
            const char *name = texture_keys[key].name;
            const Result tried =
                render(shader, "out/a.raw", text_format(&arena, "%s,%s=%s", base, name, value));
            wrong += judge(&usual, &tried, name, source);
        }
    }
    assert_int_equal(wrong, 0);
}

static int make_inputs(void **state) {
    (void)state;
    if (!mkdtemp(folder) || chdir(folder)) return -1;
    for (int i = 0; i < COUNT(files); i++)
        write_file(files[i].name, files[i].value, strlen(files[i].value));
    static const uint8_t volume[] = {'B', 'I', 'N', 0, 2, 0, 0, 0, 2, 0,  0,   0,
                                     1,   0,   0,   0, 1, 0, 0, 0, 0, 80, 160, 240};
    write_file("volume.bin", volume, sizeof volume);
    render("plain.frag", "stock/%d.png", "size=4|output=clip.mkv|codec=ffv1|output=face.png");
    render("plain.frag", "sound.wav", "audio=tone.frag|start=1");
    for (int face = 1; face < 6; face++)
        if (link("face.png", text_format(&arena, "face_%d.png", face))) return -1;
    return 0;
}

static int remove_one(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static int remove_inputs(void **state) {
    (void)state;
    arena_free(&arena);
    return nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scene_options_reach_every_kind_of_scene),
                                       cmocka_unit_test(scene_options_reach_a_still),
                                       cmocka_unit_test(sampling_reaches_a_larger_frame),
                                       cmocka_unit_test(output_options_reach_every_format),
                                       cmocka_unit_test(texture_keys_reach_every_kind_of_source)};
    return cmocka_run_group_tests(tests, make_inputs, remove_inputs);
}
