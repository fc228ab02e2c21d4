/* Hosts' names, directives and modules. The shaders show their numbers as bytes. */
#include "small_jobs.h"

#include "dialect/host_table.h"

#include <math.h>

#define SHOW(expression) "\nvoid main() { gl_FragColor = vec4(vec3(" expression ") / 255., 1); }\n"
#define TOY(expression) \
    "\nvoid mainImage(out vec4 c, vec2 p) { c.rgb = vec3(" expression ") / 255.; }\n"

static char manual[1 << 16];

/* A picture one pixel high, from its bytes of red. */
static void save_reds(const char *path, const char *reds) {
    Builder bytes = {0};
    append_format(&scratch, &bytes, "P6 %zu 1 255\n", strlen(reds));
    for (; *reds; reds++) append_bytes(&scratch, &bytes, (const char[]){*reds, 0, 0}, 3);
    save_bytes(path, bytes.at, (size_t)bytes.count);
}

static void save_png(const char *path, int red) {
    save("flat.frag", SHOW("RED"));
    sv_job *job =
        small_job("flat.frag", text_format(&scratch, "define=RED=%d output=%s", red, path));
    assert_int_equal(sv_job_render(job), SV_OK);
    sv_job_free(job);
}

static const char *host_of(const char *shader) {
    sv_job *job = small_job(shader, "");
    if (sv_job_describe(job)) fail_msg("%s", sv_job_error(job));
    const char *name = strstr(sv_job_get(job, "info"), "\"host\": \"") + strlen("\"host\": \"");
    name = text_slice(&scratch, name, strcspn(name, "\""));
    sv_job_free(job);
    return name;
}

static const char *listed(const char *words, const char *separator) {
    return text_join(&scratch, text_split(&scratch, words, '|'), separator);
}

static void the_manual_has_the_table(void **state) {
    (void)state;
    const char *line = strstr(manual, "| Names | Type |");
    assert_non_null(line);
    line = strchr(line, '\n') + 1;
    for (const HostName *row = host_names; row->names; row++) {
        line = strchr(line, '\n') + 1;
        const char *wanted =
            text_format(&scratch, "| `%s` | %s | %s | %s | ", listed(row->names, "`, `"), row->type,
                        listed(row->hosts, ", "), row->audience == FOR_ANY ? "any" : "theirs");
        if (!starts_with(line, wanted)) fail_msg("docs/hosts.md should have: %s", wanted);
    }
    assert_int_not_equal(strchr(line, '\n')[1], '|');
    for (const Host *host = hosts; host->name; host++)
        assert_says(manual, text_format(&scratch, "\n| `%s` | ", host->name));
}

static void every_shared_name_needs_no_declaration(void **state) {
    (void)state;
    Builder body = {0};
    for (const HostName *row = host_names; row->names; row++) {
        if (row->audience != FOR_ANY || row->role == ROLE_ATTRIBUTE) continue;
        const Strings names = text_split(&scratch, row->names, '|');
        EACH (name, names)
            if (row->role >= ROLE_PICTURE)
                append_format(&scratch, &body, "textureSize(%s, 0);\n", *name);
            else
                append_format(&scratch, &body, "{ %s copy = %s; }\n", row->type, *name);
    }
    save("a.frag",
         text_format(&scratch, "float color_for_pixel(vec2 p, float t) {%s return .2;}", body.at));
    assert_string_equal(shown("a.frag", "samples=1", 1, 1), "51");
    assert_null(strstr(built(&warnings), "nothing sets"));
}

static void each_host_is_recognised_and_fed(void **state) {
    (void)state;
    save_reds("p.ppm", "\x0a\x0a\x0a\x0a\x0a");
    save_png("p.png", 30);
    static const struct {
        const char *host, *options, *wanted, *text;
    } cases[] = {
        {"vscode", "mouse=1=0,0", "0 10 0, 1 10 1", SHOW("iTime, iResolution.x, iMouseButton.x")},
        {"ghostty", "uniform=iCurrentCursor=7,0,0,0", "7 3 95, 7 3 95",
         TOY("iCurrentCursor.x, iFocus + CURSORSTYLE_BAR, iPalette[17].b * 255.")},
        {"bonzomatic", "", "0 10 2, 1 10 4",
         "#version 410\nuniform float fGlobalTime; uniform vec2 v2Resolution;"
         "uniform sampler1D texFFT; uniform sampler2D texPreviousFrame; in vec2 out_texcoord;" SHOW(
             "fGlobalTime, v2Resolution.x, texture(texPreviousFrame, out_texcoord).b * 255. + 2.")},
        {"kodelife", "bind=p.ppm", "5 10 3, 5 10 6",
         "#version 150\nuniform sampler2D texture0, prevFrame;"
         "in VertexData { vec4 v_position; vec3 v_normal; vec2 v_texcoord; } inData;" SHOW(
             "inData.v_texcoord.x * 100., texture(texture0, vec2(0)).r * 255.,"
             "texture(prevFrame, vec2(0)).b * 255. + 3. * inData.v_normal.z")},
        {"processing", "bind=p.ppm", "20 5 10, 20 5 10",
         "uniform sampler2D texture; uniform vec2 texOffset; varying vec4 vertColor, "
         "vertTexCoord;" SHOW("vec3(texOffset.x, vertTexCoord.x, texture2D(texture, vec2(0)).r * "
                              "2.55) * 100. * vertColor.a")},
        {"p5", "", "10 10 5, 10 10 5",
         "uniform vec2 canvasSize, texelSize; varying vec2 vTexCoord;" SHOW(
             "canvasSize.x, texelSize.x * 100., vTexCoord.x * 100.")},
        {"glslcanvas", "bind=p.ppm", "30 10 0, 30 10 1",
         "uniform float u_time; uniform sampler2D logo; // p.png?repeat=true\n"
         "uniform sampler2D u_texture_0;" SHOW(
             "texture2D(logo, uv).r * 255., texture2D(u_texture_0, uv).r * 255., u_time")},
        {"veda", "key=a@1", "2 1 0, 4 1 1",
         "/*{ keyboard: true, // remark\n IMPORTED: { 'it': { PATH: './p.png' } },\n"
         "PASSES: [{ TARGET: 'sum' }, {},] }*/ uniform int PASSINDEX; uniform sampler2D sum, key;"
         "uniform vec2 itSize;" SHOW("texture2D(sum, uv).r * 255. + float(2 - 2 * PASSINDEX),"
                                     "itSize.x, texture2D(key, vec2(65.5 / 256.)).g")},
        {"isf", "", "5 1 0, 5 1 1",
         "/*{\"INPUTS\": [{\"NAME\": \"iTime\", \"TYPE\": \"float\", \"DEFAULT\": 5},"
         "{\"NAME\": \"b\", \"TYPE\": \"float\", \"DEFAULT\": 5, \"MIN\": 0, \"MAX\": 1}]}*/" SHOW(
             "iTime, b, TIME")},
        {"glslviewer", "start=.5", "128 64 0, 255 128 0",
         "uniform float u_time; void main() { gl_FragColor = vec4(1, .5, 0, u_time); }"},
        {"glslviewer", "start=.5 alpha=yes", "255 128 0, 255 128 0",
         "uniform float u_time; void main() { gl_FragColor = vec4(1, .5, 0, u_time); }"}};
    for (int i = 0; i < COUNT(cases); i++) {
        save("a.frag", cases[i].text);
        assert_string_equal(host_of("a.frag"), cases[i].host);
        const char *options = text_format(&scratch, "size=10 %s", cases[i].options);
        assert_string_equal(shown("a.frag", options, 2, 3), cases[i].wanted);
    }
}

static void a_name_of_the_shaders_own_stays_so(void **state) {
    (void)state;
    save("a.frag", "float u_time = 3.; uniform vec2 canvasSize = vec2(4); uniform float texOffset,"
                   "volume;" TOY("u_time, canvasSize.x, texOffset + volume"));
    assert_string_equal(shown("a.frag", "start=9", 1, 3), "3 4 0");
    assert_says(built(&warnings), "texOffset, which nothing sets");
    assert_says(built(&warnings), "volume, which nothing sets");
}

static void sketches_vertex_shaders_cover_the_picture(void **state) {
    (void)state;
    save("a.frag", "varying vec2 vTexCoord;" SHOW("vTexCoord * 100., 0"));
    save("a.vert",
         "attribute vec3 aPosition; attribute vec2 aTexCoord; varying vec2 vTexCoord;"
         "uniform mat4 uProjectionMatrix, uModelViewMatrix; void main() { vTexCoord = aTexCoord;"
         "gl_Position = uProjectionMatrix * uModelViewMatrix * vec4(aPosition, 1); }");
    assert_string_equal(shown("a.frag", "size=10 vertex=a.vert device=auto", 1, 2), "5 95");
}

static void vscode_directives_bind_and_declare(void **state) {
    (void)state;
    save_reds("s/two.ppm", "\x0a\x5a");
    save("s/count.glsl", "#iChannel0 \"self\"" TOY("texture(iChannel0, p).r * 255. + 1."));
    save("s/shared.glsl", "#if 0\n#iUniform color3 tint = color3(3) // grey\n#endif\n");
    save("s/a.glsl",
         "#iChannel7 \"file://two.ppm\" // a picture\n#iChannel7::MagFilter \"Nearest\"\n"
         "#iChannel7::WrapMode \"Mirror\"\n#iChannel1 'file://./count.glsl'\n"
         "#iChannel5 \"self\"\n#iUniform int gain in { 2, 9 } step 1\n"
         "#include \"shared.glsl\"\n" TOY(
             "texture(iChannel7, vec2(1.4)).r * 255., texture(iChannel1, p).r * 255.,"
             "tint.b * float(gain) + iChannelResolution[7].x"));
    assert_string_equal(shown("s/a.glsl", "", 2, 3), "90 1 8, 90 2 8");
    assert_string_equal(shown("s/a.glsl", "uniform=gain=5 texture=iChannel1=s/two.ppm", 1, 3),
                        "90 50 17");

    save("a.glsl", "#iKeyboard" TOY("isKeyDown(Key_A), isKeyToggled(Key_A), isKeyReleased(Key_A)"));
    assert_string_equal(shown("a.glsl", "key=a@1-2", 4, 3), "0 0 0, 1 1 0, 0 1 1, 0 1 0");
    save("a.glsl", "#StrictCompatibility\n#define mainImage(O, I) O.r = .2");
    assert_string_equal(shown("a.glsl", "", 1, 1), "51");
    save("a.glsl", "#iChannel0::WrapMode \"Around\"" TOY("0"));
    assert_says(shown("a.glsl", "", 1, 1), "'Around' should be Clamp, Repeat or Mirror");
}

static void a_veda_project_names_pictures(void **state) {
    (void)state;
    save_reds("v/a.ppm", "\x09\x09");
    save("v/.vedarc",
         "{\n// remark\nIMPORTED: { logo: { PATH: './a.ppm' }, other: { PATH: 'none' } } }");
    save("v/a.frag", "uniform float time; uniform sampler2D logo; uniform vec2 logoSize;" SHOW(
                         "texture2D(logo, uv).r * 255., logoSize"));
    assert_string_equal(shown("v/a.frag", "", 1, 3), "9 2 1");
}

static void cube_maps_name_their_faces(void **state) {
    (void)state;
    for (int face = 0; face < CUBE_FACES; face++)
        save_reds(text_format(&scratch, "%s.ppm", word_at(&scratch, "px|nx|py|ny|pz|nz", face)),
                  (const char[]){(char)(face + 1), 0});
#define FACES                                                                              \
    SHOW("vec3(texture(iChannel0, vec3(-1, 0, 0)).r, texture(iChannel0, vec3(0, 1, 0)).r," \
         "texture(iChannel0, vec3(0, 0, -1)).r) * 255.")
    save("a.glsl", "#iChannel0 \"file://{}.ppm\"\n#iChannel0::Type \"CubeMap\"" FACES);
    assert_string_equal(shown("a.glsl", "", 1, 3), "2 3 6");
    save("a.fs", "/*{\"IMPORTED\": {\"iChannel0\": {\"TYPE\": \"cube\", \"PATH\": [\"px.ppm\", "
                 "\"nx.ppm\", \"py.ppm\", \"ny.ppm\", \"pz.ppm\", \"nz.ppm\"]}}}*/" FACES);
    assert_string_equal(shown("a.fs", "", 1, 3), "2 3 6");
}

static void a_url_names_the_file_to_supply(void **state) {
    (void)state;
    save("u/a.glsl", "#iChannel0 \"https://example.invalid/x/far.png?v=2\"" TOY(
                         "texture(iChannel0, p).r * 255."));
    save("u/b.frag", "uniform sampler2D t; // https://example.invalid/far.png" SHOW(
                         "texture2D(t, uv).r * 255."));
    assert_says(shown("u/a.glsl", "", 1, 1), "download it as far.png beside the shader");
    assert_string_equal(shown("u/b.frag", "", 1, 1), "0");
    assert_says(built(&warnings), "download it as far.png beside the shader");
    save_png("u/far.png", 7);
    assert_string_equal(shown("u/a.glsl", "", 1, 1), "7");
    assert_string_equal(shown("u/b.frag", "", 1, 1), "7");
}

static void glslify_modules_keep_their_names_apart(void **state) {
    (void)state;
    save("node_modules/ray/package.json",
         "{\"main\": \"index.js\", \"glslify\": \"src/ray.glsl\"}");
    save("node_modules/ray/src/ray.glsl",
         "const float x = 2., k = 3.;\nstruct Ray { float k; };\n#pragma glslify: export(Ray)\n");
    save(
        "node_modules/apply/index.glsl",
        "#pragma glslify: Beam = require(ray)\nconst float x = 10.;\n#define TEN x\n"
        "float help(vec2 v) { return v.x + TEN; }\n"
        "float apply(Beam b) { return help(vec2(f(b.k) * n)); }\n#pragma glslify: export(apply)\n");
    save("g/a.frag",
         "#pragma glslify: Ray = require('ray')\n"
         "float help(float v) { return v + 1.; }\n"
         "#pragma glslify: one = require(apply, f = help, n = 1.)\n"
         "#pragma glslify: two = require(\"../node_modules/apply\", f = abs, n = (1. + 1.))\n"
         "const float x = 7.;" SHOW("one(Ray(4.)), two(Ray(-4.)), x"));
    assert_string_equal(shown("g/a.frag", "", 1, 3), "15 18 7");
    assert_string_equal(host_of("g/a.frag"), "glslify");
    assert_says(shown("g/a.frag", "confine=g", 1, 1), "outside");
    save("g/a.frag", "#pragma glslify: f = require(ray)" SHOW("0"));
    assert_says(shown("g/a.frag", "confine=g", 1, 1), "cannot find the module ray");
    save("g/none.glsl", "float f() { return 1.; }");
    save("g/a.frag", "#pragma glslify: f = require(./none)" SHOW("f()"));
    assert_says(shown("g/a.frag", "", 1, 1), "exports nothing");
}

/* Bin 48 of 1024 exactly, at an amplitude of a quarter. */
static void save_tone(void) {
    static struct {
        char magic[4];
        uint8_t header[20];
        uint8_t samples[4 * 44100][2];
    } au = {
        ".snd", {0, 0, 0, 24, 255, 255, 255, 255, 0, 0, 0, 3, 0, 0, 0xac, 0x44, 0, 0, 0, 1}, {{0}}};
    for (int n = 0; n < COUNT(au.samples); n++) {
        const uint16_t sample = (uint16_t)lround(8192 * sin(2 * M_PI * 48 * n / 2048));
        au.samples[n][0] = (uint8_t)(sample >> 8);
        au.samples[n][1] = (uint8_t)sample;
    }
    save_bytes("tone.wav", &au, sizeof au);
}

static void sound_comes_in_each_hosts_form(void **state) {
    (void)state;
    save_tone();
    /* A bin is twice the amplitude, and the sum gains that 60 times a second. */
    save("a.glsl",
         "#version 410\nuniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated;" SHOW(
             "texture(texFFT, 48.5 / 1024.).r * 100., texelFetch(texFFTSmoothed, 48, 0).r * 100.,"
             "texelFetch(texFFTIntegrated, 48, 0).r + .3"));
    int sums[2];
    const char *two = shown("a.glsl", "bind=tone.wav start=2", 2, 3);
    assert_true(starts_with(two, "50 50 "));
    sums[0] = (int)strtol(two + strlen("50 50 "), NULL, 10);
    sums[1] = (int)strtol(strrchr(two, ' '), NULL, 10);
    assert_int_equal(sums[1] - sums[0], 30);
    assert_string_equal(shown("a.glsl", "audio=tone.wav start=3", 1, 3), strchr(two, ',') + 2);

    /* Its RMS is 0.177. */
    save("a.frag",
         "#version 150\nuniform vec3 spectrum; uniform sampler2D prevFrame, prevPass;" SHOW(
             "spectrum * 100."));
    assert_string_equal(shown("a.frag", "audio=tone.wav start=2", 1, 3), "0 18 0");
    shown("a.frag", "", 1, 1);
    assert_says(built(&warnings), "give --audio");
    save("a.frag", "/*{ \"audio\": true }*/ uniform float volume; uniform sampler2D spectrum;" SHOW(
                       "volume * 100., texture2D(spectrum, vec2(48.5 / 1024.)).g, "
                       "texture2D(spectrum, vec2(.5)).g"));
    assert_string_equal(shown("a.frag", "audio=tone.wav start=2", 1, 3), "18 1 0");
    save("a.fs", "/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"audioFFT\", \"MAX\": 16}]}*/" SHOW(
                     "IMG_PIXEL(a, vec2(.5)).r, IMG_PIXEL(a, vec2(1.5, .5)).r, IMG_PIXEL(a, "
                     "vec2(2.5, .5)).r"));
    assert_string_equal(shown("a.fs", "audio=tone.wav start=2", 1, 3), "0 1 0");
}

int main(void) {
    FILE *file = fopen("docs/hosts.md", "re");
    if (!file || !fread(manual, 1, sizeof manual - 1, file) || fclose(file) != 0) {
        fputs("run this from the top of the source tree\n", stderr);
        return 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_manual_has_the_table),
                                       cmocka_unit_test(every_shared_name_needs_no_declaration),
                                       cmocka_unit_test(each_host_is_recognised_and_fed),
                                       cmocka_unit_test(a_name_of_the_shaders_own_stays_so),
                                       cmocka_unit_test(sketches_vertex_shaders_cover_the_picture),
                                       cmocka_unit_test(vscode_directives_bind_and_declare),
                                       cmocka_unit_test(a_veda_project_names_pictures),
                                       cmocka_unit_test(cube_maps_name_their_faces),
                                       cmocka_unit_test(a_url_names_the_file_to_supply),
                                       cmocka_unit_test(glslify_modules_keep_their_names_apart),
                                       cmocka_unit_test(sound_comes_in_each_hosts_form)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
