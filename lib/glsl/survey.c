/* A first look at a file, before its dialect is known. Comments never count. */
#include "base/text.h"
#include "glsl/request.h"

struct GlslSurvey {
    Names names;
    Tokens tokens;
    bool has_version, has_modules;
    Directives directives;
    Places sampler_places;
    Strings functions, declared, samplers, conditions;
};

/* Calls `visit` with the word after each # that starts a line, whether or not the line is live. */
static void each_directive(Names *names, const Source *source,
                           void (*visit)(Lexer *lexer, Token word, void *context), void *context) {
    Lexer lexer = {.names = names, .source = source};
    for (Token token; (token = lex(&lexer)).kind != TOKEN_END;)
        if (token.starts_line && token_is(&token, "#") && !lex_at_line_end(&lexer))
            visit(&lexer, lex(&lexer), context);
}

typedef struct {
    Arena *arena;
    GlslPragmas found;
} PragmaSearch;

static void note_pragma(Lexer *lexer, Token word, void *context) {
    PragmaSearch *search = context;
    if (!token_is(&word, "pragma") || lex_at_line_end(lexer)) return;
    word = lex(lexer);
    if (!token_is(&word, "shadervid")) return;
    const char *suffix = "-test";
    const bool is_joined = starts_with(lexer->source->text + lexer->token_end, suffix);
    const char *line = lex_raw_line(lexer);
    const bool is_test = is_joined && strchr(" \t", line[strlen(suffix)]);
    if (is_joined && !is_test)
        reject_at(search->arena, SV_SHADER, word.place,
                  "there is no such pragma; did you mean 'shadervid-test'?");
    PUSH(search->arena, search->found,
         (GlslPragma){text_trim(search->arena, line + (is_test ? strlen(suffix) : 0)), word.place,
                      is_test});
}

GlslPragmas glsl_pragmas(Arena *arena, const Source *source) {
    PragmaSearch search = {.arena = arena};
    Names names = {.arena = arena_child(arena)};
    each_directive(&names, source, note_pragma, &search);
    arena_free(names.arena);
    return search.found;
}

static void note_condition(Lexer *lexer, Token word, void *context) {
    GlslSurvey *survey = context;
    if (token_is(&word, "pragma")) lex_raw_line(lexer);
    while (word_in(word.name->text, "if|ifdef|elif") && !lex_at_line_end(lexer)) {
        const Token token = lex(lexer);
        if (token.kind == TOKEN_NAME)
            PUSH(lexer->names->arena, survey->conditions, token.name->text);
    }
}

static void note_globals(Arena *arena, GlslSurvey *survey) {
    bool in_interface = false, in_samplers = false;
    int depth = 0;
    for (int i = 1; i + 1 < survey->tokens.count; i++) {
        const Token *before = &survey->tokens.at[i - 1], *token = before + 1, *after = token + 1;
        depth += word_in(before->name->text, "{|(") - word_in(before->name->text, "}|)");
        if (depth > 0) continue;
        if (token_is(before, ";") || token_is(before, "}")) in_interface = in_samplers = false;
        in_interface |= word_in(before->name->text, "uniform|varying|in");
        in_samplers |= in_interface && starts_with(before->name->text, "sampler");
        if (token->kind != TOKEN_NAME) continue;
        if (before->kind == TOKEN_NAME && !word_in(before->name->text, "else|return|do") &&
            token_is(after, "("))
            PUSH(arena, survey->functions, token->name->text);
        if (!in_interface || after->kind == TOKEN_NAME) continue;
        PUSH(arena, survey->declared, token->name->text);
        if (!in_samplers) continue;
        PUSH(arena, survey->samplers, token->name->text);
        PUSH(arena, survey->sampler_places, token->place);
    }
}

const GlslSurvey *glsl_survey(Arena *arena, const GlslRequest *request) {
    GlslSurvey *survey = NEW(arena, GlslSurvey);
    survey->names.arena = arena;
    Preprocessor pp = preprocessor_for(&survey->names, arena, request);
    pp.lenient = true;
    preprocess_request(&pp, request, &survey->tokens);
    survey->has_version = pp.version != 0;
    survey->has_modules = pp.modules.count > 0;
    survey->directives = pp.directives;
    note_globals(arena, survey);
    each_directive(&survey->names, request->source, note_condition, survey);
    return survey;
}

bool survey_has_version(const GlslSurvey *survey) { return survey->has_version; }

bool survey_requires_modules(const GlslSurvey *survey) { return survey->has_modules; }

Directives survey_directives(const GlslSurvey *survey) { return survey->directives; }

bool survey_has_word(const GlslSurvey *survey, const char *word) {
    return known_name(&survey->names, word) != NULL;
}

bool survey_mentions(const GlslSurvey *survey, const char *names) {
    bool after_dot = false;
    EACH (token, survey->tokens) {
        if (token->kind == TOKEN_NAME && !after_dot && word_in(token->name->text, names))
            return true;
        after_dot = token_is(token, ".");
    }
    return false;
}

bool survey_defines(const GlslSurvey *survey, const char *name) {
    return name ? strings_have(survey->functions, name) : survey->functions.count > 0;
}

bool survey_takes_two(const GlslSurvey *survey, const char *name) {
    int depth = 0, commas = -1; /* since the name, within its brackets */
    EACH (token, survey->tokens) {
        if (commas < 0) {
            if (token_is(token, name)) commas = depth = 0;
            continue;
        }
        depth += token_is(token, "(") - token_is(token, ")");
        commas += depth == 1 && token_is(token, ",");
        if (depth > 0) continue;
        if (commas == 1) return true;
        commas = -1;
    }
    return false;
}

bool survey_takes_as_given(const GlslSurvey *survey, const char *names) {
    Strings declared = {(const char *[8]){0}, 0, 8};
    int depth = 0;
    bool declaring = false; /* the statement began as `type name` */
    for (int i = 0; i < survey->tokens.count; i++) {
        const Token *token = &survey->tokens.at[i], *before = i ? token - 1 : NULL;
        const char *text = token->name->text;
        const bool after_type =
            before && before->kind == TOKEN_NAME && !word_in(before->name->text, "else|return|do");
        if (token->kind == TOKEN_NAME && after_type) {
            declaring = true;
            depth = 0;
        }
        depth += token_is(token, "(") - token_is(token, ")");
        declaring &= depth >= 0 && !token_is(token, ";");
        if (!word_in(text, names) || (before && token_is(before, ".")) ||
            strings_have(declared, text))
            continue;
        if (!after_type && !(declaring && !depth && before && token_is(before, ","))) return true;
        if (declared.count < declared.capacity) declared.at[declared.count++] = text;
    }
    return false;
}

bool survey_declares(const GlslSurvey *survey, const char *names) {
    EACH (name, survey->declared)
        if (word_in(*name, names)) return true;
    return false;
}

bool survey_has_macro(const GlslSurvey *survey, const char *name) {
    const Name *known = known_name(&survey->names, name);
    return known && known->macro;
}

Strings survey_samplers(const GlslSurvey *survey) { return survey->samplers; }

Places survey_sampler_places(const GlslSurvey *survey) { return survey->sampler_places; }

Strings survey_conditions(const GlslSurvey *survey) { return survey->conditions; }
