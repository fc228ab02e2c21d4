/* Random shaders give the interpreter's bits on every instruction set and gang, and llvmpipe's too
 * where GLSL defines them. SEEDS=FIRST-LAST chooses other shaders than the usual few, and
 * TESTS=PATTERN some of the tests. */
#include "engine_jobs.h"
#include "guard_pages.h"
#include "shader_grammar.h"

static unsigned long first_seed = 1, last_seed = 2;

static int count_different(const Drawing *a, const Drawing *b) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) count += memcmp(a->bytes[y][x], b->bytes[y][x], 4) != 0;
    return count;
}

static bool agrees(const Drawing *wanted, sv_job *job, const char *what, const char *device) {
    const Drawing found = drawing_of(job);
    const int different = count_different(wanted, &found);
    if (different) print_error("%s: %d pixels differ on %s\n", what, different, device);
    return !different;
}

/* A gang is one register; and 2, 4 or 8 of them, which are slow to compile and so take turns. */
static bool compiled_code_agrees(const char *text, const Drawing *wanted, unsigned long seed,
                                 bool rewrites) {
    Arena arena = {0};
    bool all = true;
    for (Isa isa = 0; isa < ISA_NONE; isa++)
        for (int wide = 0; wide <= (int)((seed + isa) % 2) && can_compile_for(isa); wide++) {
            const char *device = text_format(&arena, "native:%s", isa_rows[isa].name);
            const char *gang =
                text_format(&arena, "%d", isa_rows[isa].lanes << (wide ? 1 + seed / 2 % 3 : 0));
            setenv("SHADERVID_GANG", gang, true);
            all &= agrees(wanted, job_with_textures(text, device, rewrites),
                          text_format(&arena, "seed %lu, gang %s", seed, gang), device);
        }
    arena_free(&arena);
    return all;
}

static void check_seeds(Manner manner) {
    int failures = 0, telling = 0;
    for (unsigned long seed = first_seed; seed <= last_seed; seed++) {
        Arena arena = {0};
        const char *text = random_shader(&arena, seed, manner);
        /* The rewrites tame indices and divisors, and the engine must be safe without them. */
        const bool rewrites = seed % 4 == 1;
        guards.at_start = seed % 3 == 0;
        static const int sides[] = {1, 2, 3, 7, 64, 255};
        if (manner == WILD) assert_int_equal(write_floats(sides[seed % 6], sides[seed / 6 % 6]), 0);
        const Drawing wanted = drawing_of(job_with_textures(text, "reference", rewrites));
        bool right = compiled_code_agrees(text, &wanted, seed, rewrites);
        if (manner == EXACT)
            right &= agrees(&wanted, job_with_textures(text, "cpu", rewrites),
                            text_format(&arena, "seed %lu", seed), "cpu");
        if (!right) fprintf(stderr, "%s\n", text);
        failures += !right;
        telling += memcmp(wanted.bytes[0], wanted.bytes[1], sizeof *wanted.bytes) != 0;
        arena_free(&arena);
    }
    assert_int_equal(failures, 0);
    assert_true(2UL * (unsigned long)telling > last_seed - first_seed);
}

static void exact_shaders_agree_with_llvmpipe_too(void **state) { check_seeds(EXACT); }
static void rounding_and_derivatives_agree(void **state) { check_seeds(ROUNDING); }
static void wild_indices_divisors_coordinates_and_sizes_agree(void **state) { check_seeds(WILD); }

/* Few random shaders do this: take a derivative of a loop's result or of an array's element, where
 * a neighbour has run neither. */
static void an_idle_neighbour_is_the_same_on_every_gang(void **state) {
    static const char text[] =
        "uniform int three; uniform sampler2D bytes, mipped, floats;\n"
        "uniform sampler3D volume; uniform samplerCube cube;\n"
        "void mainImage(out vec4 c, vec2 p) {\n"
        "    float a[9], v = p.y / 40.; c = vec4(0);\n"
        "    for (int i = 0; i < 3 * three; i++) a[i] = (p.x + float(i)) / 40.;\n"
        "    if (int(p.x + p.y) % 3 == 0) return;\n"
        "    if (p.x * p.y > 30.) v += sin(p.x) / 9.;\n"
        "    c = vec4(fwidth(v), fwidth(a[int(p.y)]), 0, 1);\n"
        "    while (v < p.x / 40.) v += .03;\n"
        "    c.b = fwidth(v);\n"
        "}";
    const Drawing wanted = drawing_of(job_with_textures(text, "reference", true));
    for (unsigned long turn = 2; turn < 4; turn++)
        assert_true(compiled_code_agrees(text, &wanted, turn, true));
}

int main(void) {
    const char *seeds = getenv("SEEDS");
    if (seeds && sscanf(seeds, "%lu-%lu", &first_seed, &last_seed) != 2) return 2;
    if (seeds) setenv("SHADERVID_CACHE", "", true);
    cmocka_set_test_filter(getenv("TESTS"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_shaders_agree_with_llvmpipe_too),
        cmocka_unit_test(rounding_and_derivatives_agree),
        cmocka_unit_test(wild_indices_divisors_coordinates_and_sizes_agree),
        cmocka_unit_test(an_idle_neighbour_is_the_same_on_every_gang),
    };
    return cmocka_run_group_tests(tests, enter_texture_folder, leave_texture_folder);
}
