#include "dialect/transition.h"

#include "dialect/passes.h"
#include "dialect/wiring.h"

/* The text after the "=" of a comment that starts at `at`, or NULL. */
static const char *comment_value(const char *at, const char *opener) {
    at += strspn(at, " \t");
    if (!starts_with(at, opener)) return NULL;
    at += 2 + strspn(at + 2, " \t");
    return *at == '=' ? at + 1 : NULL;
}

/* A block comment right after the name, or else a comment after the semicolon. */
static const char *default_text(const GlslUniform *uniform) {
    const char *at = uniform->place.source->text + uniform->place.offset;
    at += name_length(at);
    const char *own = comment_value(at, "/*"), *end = strchr(at, ';');
    if (own || !end) return own;
    return comment_value(end + 1, "//") ? comment_value(end + 1, "//")
                                        : comment_value(end + 1, "/*");
}

/* 0.5, true, or vec3(0.0, 0.5, 1.0). */
static bool read_default(Arena *arena, const char *text, Numbers *numbers) {
    text += strspn(text, " \t");
    const size_t word = strcspn(text, " \t\n;*(");
    const char *bracket = text + word + strspn(text + word, " \t");
    if (is_letter(*text) && *bracket == '(')
        return parse_numbers(arena, text_slice(arena, bracket + 1, strcspn(bracket + 1, ")\n")),
                             numbers);
    return parse_numbers(arena, text_slice(arena, text, word), numbers);
}

static void build(ShaderFile *file) {
    Pass *pass = add_pass(file, (PassRecipe){.prelude = "transition"});
    EACH (binding, pass->bindings) {
        binding->wants_picture = true;
        if (same(binding->uniform.name, "from")) binding->side = SIDE_FROM;
        if (same(binding->uniform.name, "to")) binding->side = SIDE_TO;
    }
    EACH (value, pass->values) {
        const char *text = value->uniform.host ? NULL : default_text(&value->uniform);
        Numbers numbers = {0};
        if (text && read_default(file->arena, text, &numbers))
            set_default(file->arena, pass, value->uniform.name, numbers);
    }
}

const Dialect transition_dialect = {.id = DIALECT_TRANSITION,
                                    .version = 100,
                                    .filter = FILTER_LINEAR,
                                    .wrap = WRAP_CLAMP,
                                    .build = build};
