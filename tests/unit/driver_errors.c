/* Errors in the words of drivers that the other tests do not run on. */
#include "base/text.h"
#include "glsl/glsl.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Log test_log;
static Arena arena = {.log = &test_log};

/* The first line of what is made of `format`, whose %d is the driver's line that has "oops". */
static const char *explained(const char *format) {
    Inputs inputs = {.arena = &arena};
    const char *code = "void mainImage(out vec4 c, vec2 oopsie) {\n"
                       "    c = vec4(oopsie, 1. + oops, 1);\n"
                       "}\n";
    const GlslUnit *unit =
        glsl_translate(&arena, &(GlslRequest){.inputs = &inputs,
                                              .source = source_new(&arena, "a.frag", ".", code),
                                              .prelude = "shadertoy",
                                              .version = 300,
                                              .rewrite = true});
    const GlslText text = tree_print(&arena, unit->tree, CALLS_AS_WRITTEN);
    int line = 1;
    for (const char *at = text.text; !starts_with(at, "oops,"); at++) line += *at == '\n';
    const char *log = text_format(&arena, format, line);
    return text_split(&arena, glsl_explain(&arena, unit, &text, log, 0), '\n').at[0];
}

static void a_quoted_name_gives_the_column(void **state) {
    assert_string_equal(explained("0(%d) : error C1503: undefined variable \"oops\"\n"),
                        "a.frag:2:27: error: undefined variable \"oops\"; did you mean 'oopsie'?");
    assert_string_equal(
        explained("ERROR: 0:%d: 'oops' : undeclared identifier\n"),
        "a.frag:2:27: error: 'oops' : undeclared identifier; did you mean 'oopsie'?");
}

static void any_other_error_is_at_the_start_of_its_statement(void **state) {
    assert_string_equal(explained("0(%d) : error C1068: too much data\n"),
                        "a.frag:2:5: error: too much data");
    assert_string_equal(explained("0(%d) : error C7011: cast from \"ivec3\"\n"),
                        "a.frag:2:5: error: cast from \"ivec3\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quoted_name_gives_the_column),
        cmocka_unit_test(any_other_error_is_at_the_start_of_its_statement),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
