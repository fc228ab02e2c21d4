/* The rewrites leave the picture of a well-defined shader unchanged. The shaders are random, from
 * fixed seeds, and compute with whole numbers only, so that no rounding can differ. */
#include "base/text.h"

#include <cmocka.h>

enum { SHADERS = 8, SIDE = 8 };

typedef struct {
    Arena arena;
    uint32_t seed;
    int functions; /* how many may be called so far */
    const char *text;
} Writer;

static int below(Writer *w, int bound) {
    w->seed = w->seed * 1664525U + 1013904223U;
    return (int)((w->seed >> 16) * (uint32_t)bound >> 16);
}

/* Always a whole number from 0 to 15. */
static const char *expression(Writer *w, int depth) {
    if (!depth)
        return word_at(&w->arena, "a|b|b|steady|time|from_time|changing|3.|7.", below(w, 9));
    const char *x = expression(w, depth - 1), *y = expression(w, below(w, depth));
    switch (below(w, w->functions ? 7 : 5)) {
    case 0: return text_format(&w->arena, "mod(%s * %s + 1., 16.)", x, y);
    case 1: return text_format(&w->arena, "floor(pow(%s + 1., .5) + .1 + step(8., %s))", x, y);
    case 2: return text_format(&w->arena, "(%s < 8. ? %s : TWICE(3.))", x, y);
    case 3:
        return text_format(
            &w->arena, "max(table[int(%s) / 4], floor(4. * smoothstep(-1., 15., %s) + .3))", x, y);
    case 4:
        return text_format(&w->arena, "floor(mod(floor(5.03 * abs(sin(%s)) + .01) + %s, 16.))", x,
                           y);
    default: return text_format(&w->arena, "f%d(%s, %s)", below(w, w->functions), x, y);
    }
}

static const char *statement(Writer *w) {
    const char *x = expression(w, 2), *y = expression(w, 1);
    switch (below(w, 6)) {
    case 0:
        return text_format(&w->arena, "if (%s > 5.) a = %s; else if (a == 2.) return b;\n", x, y);
    case 1:
        return text_format(&w->arena,
                           "for (float i = 0.; i < b; i++) { if (i == 2.) continue; if (a == 9.) "
                           "break; a = %s; }\n",
                           x);
    case 2: return text_format(&w->arena, "{ float kept = %s, a = kept; changing = %s; }\n", x, y);
    case 3: return text_format(&w->arena, "assign(%s, a);\n", x);
    case 4:
        return text_format(
            &w->arena,
            "switch (int(b) %% 3) { case 0: a = %s; case 1: a = %s; break; default: break; }\n", x,
            y);
    default: return text_format(&w->arena, "{ int n = 0; while (n++ < int(steady)) a = %s; }\n", y);
    }
}

static void write_shader(void *context) {
    Writer *w = context;
    Builder out = {0};
    append(&w->arena, &out,
           "#define TWICE(x) (x + x)\nconst float table[4] = float[](5., 0., 11., 2.);\n"
           "float changing = 1., from_time = mod(time * 5., 16.);\nvoid assign(float x, out float "
           "y) { y = x; }\n");
    for (; w->functions < 3; w->functions++) {
        append_format(&w->arena, &out,
                      "float f%d(float a, float b) {\nfloat steady = floor(mod(sqrt(b + from_time) "
                      "* 3. + .01, 4.));\n",
                      w->functions);
        for (int n = below(w, 3); n >= 0; n--) append(&w->arena, &out, statement(w));
        append_format(&w->arena, &out, "return mod(a + %s, 16.);\n}\n", expression(w, 1));
    }
    append(&w->arena, &out,
           "void mainImage(out vec4 c, vec2 p) { p = floor(p); float r = f2(p.x, time), g = "
           "f2(p.x, p.y), b = f1(time, 3.);\n"
           "c = vec4(r, g, b + p.x, 255) / 255.; }\n");
    w->text = out.at;
}

static void draw(const char *text, const char *device, const char *rewrites,
                 uint8_t pixels[SIDE * SIDE * 4]) {
    sv_job *job = sv_job_new();
    assert_int_equal(sv_job_set_source(job, "random.frag", text, strlen(text)), SV_OK);
    assert_int_equal(sv_job_set(job, "size", "8") | sv_job_set(job, "start", "6") |
                         sv_job_set(job, "device", device) | sv_job_set(job, "rewrites", rewrites) |
                         sv_job_set(job, "optimise", rewrites),
                     SV_OK);
    if (sv_job_frame(job, 0, pixels, SIDE * 4, SIDE * SIDE * 4))
        fail_msg("%s\n%s", sv_job_error(job), text);
    sv_job_free(job);
}

static void rewrites_change_no_pixel(void **state) {
    for (uint32_t seed = 1; seed <= SHADERS; seed++) {
        Log log;
        log_init(&log);
        Writer w = {.arena = {.log = &log}, .seed = seed * 7919};
        assert_true(arena_try(&w.arena, write_shader, &w));
        uint8_t plain[SIDE * SIDE * 4], rewritten[SIDE * SIDE * 4];
        draw(w.text, "cpu", "no", plain);
        for (int engine = 0; engine < 2; engine++) {
            draw(w.text, engine ? "reference" : "cpu", "yes", rewritten);
            if (memcmp(plain, rewritten, sizeof plain) != 0) fail_msg("seed %u:\n%s", seed, w.text);
        }
        assert_memory_not_equal(plain, plain + 4, 4);
        arena_free(&w.arena);
        log_destroy(&log);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rewrites_change_no_pixel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
