#include "dialect/cases.h"

#include "base/bounds.h"
#include "base/text.h"
#include "dialect/detect.h"
#include "options/apply.h"

enum { LONGEST_NAME = 64 };

static GlslPragmas find_cases(Arena *arena, const Source *source) {
    GlslPragmas cases = {0};
    const GlslPragmas pragmas = text_is_json(source) ? cases : glsl_pragmas(arena, source);
    EACH (pragma, pragmas)
        if (pragma->is_test) PUSH(arena, cases, *pragma);
    if (cases.count > LIMIT_TEST_CASES)
        reject_at(arena, SV_INPUT, cases.at[LIMIT_TEST_CASES].place,
                  "the shader has more than the limit of %d test cases", LIMIT_TEST_CASES);
    return cases;
}

/* The word before the options, or "". */
static const char *own_name(Arena *arena, const GlslPragma *pragma) {
    const char *text = pragma->text;
    const bool has_none = *text == '-' || starts_with(text, "//") || starts_with(text, "/*");
    return text_slice(arena, text, has_none ? 0 : strcspn(text, " \t"));
}

/* Why the case's name cannot be that of a folder of its own; or NULL. */
static const char *fault_in_name(Arena *arena, GlslPragmas cases, int index) {
    const char *name = own_name(arena, &cases.at[index]);
    if (!*name) return NULL;
    const char *end = name;
    while (is_letter(*end) || is_digit(*end) || *end == '-') end++;
    if (*end || !is_letter(*name) || end - name > LONGEST_NAME)
        return "start it with a letter, and use at most 64 letters, digits, - and _";
    for (int i = 0; i < index; i++)
        if (same_caseless(own_name(arena, &cases.at[i]), name)) return "an earlier case has it";
    return NULL;
}

Strings case_names(Arena *arena, const Source *source) {
    const GlslPragmas cases = find_cases(arena, source);
    Strings names = {0};
    for (int i = 0; i < cases.count; i++) {
        const char *name = own_name(arena, &cases.at[i]);
        const bool is_usable = *name && !fault_in_name(arena, cases, i);
        PUSH(arena, names, is_usable ? name : text_format(arena, "%d", i + 1));
    }
    return names;
}

void apply_case(Arena *arena, const Source *source, int number, Settings *settings) {
    const GlslPragmas cases = find_cases(arena, source);
    if (number > MAX(cases.count, 1))
        reject(arena, SV_USAGE, "%s has no test case %d", source->name, number);
    if (!cases.count) return;
    const GlslPragma *pragma = &cases.at[number - 1];
    const char *name = own_name(arena, pragma), *fault = fault_in_name(arena, cases, number - 1);
    if (fault)
        reject_at(arena, SV_SHADER, pragma->place, "'%.100s' cannot name this case: %s", name,
                  fault);
    settings_apply_pragma(arena, settings, pragma->text + strlen(name),
                          (Origin){source->folder, place_name(arena, pragma->place), true});
}
