#include "glsl/preprocess/entry_macro.h"

#include "glsl/preprocess/macros.h"
#include "glsl/preprocess/preprocessor.h"

/* Its parameters must hide none of the shader's names. */
static const Source wrapper = {.name = "<prelude>",
                               .text = "void mainImage(out vec4 fragColor_, vec2 fragCoord_) {"
                                       "    mainImage(fragColor_, fragCoord_);"
                                       "}",
                               .host = true};

void wrap_entry_macro(Preprocessor *pp, const Source *shader, Tokens *tokens, int first) {
    Name *entry = name_of(pp->names, "mainImage");
    Macro *macro = entry->macro;
    if (!macro) return;
    for (int i = first; i < tokens->count; i++)
        if (tokens->at[i].name == entry) return;

    Tokens made = {0};
    entry->macro = NULL;
    preprocess(pp, &wrapper, &made);
    entry->macro = macro;
    const Place place = macro->place.source->host ? (Place){shader, 0} : macro->place;
    bool is_named = false;
    EACH (token, made) {
        token->place = place;
        token->line_at = place.offset;
        token->painted = token->name != entry || !is_named;
        is_named |= token->name == entry;
    }
    push_isolated(pp, made, place);
    for (Token token; (token = next_expanded_token(pp)).kind != TOKEN_END;)
        PUSH(pp->arena, *tokens, token);
}
