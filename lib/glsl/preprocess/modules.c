#include "glsl/preprocess/modules.h"

#include "base/path.h"
#include "base/text.h"
#include "glsl/preprocess/include.h"
#include "glsl/preprocess/macros.h"
#include "glsl/preprocess/packages.h"

/* ---- Names ---- */

struct Rename {
    int module;
    Name *to;
    struct Rename *next;
};

static Name *renamed(Name *name, int module) {
    for (const struct Rename *rename = name->renames; rename; rename = rename->next)
        if (rename->module == module) return rename->to;
    return name;
}

static void rename_in(Preprocessor *pp, int module, Name *name, Name *to) {
    struct Rename *rename = NEW(pp->keep, struct Rename);
    *rename = (struct Rename){module, to, name->renames};
    name->renames = rename;
}

static Name *own_name(Preprocessor *pp, int module, const Name *name) {
    return name_of(pp->names, text_format(pp->arena, "glslify%d_%s", module, name->text));
}

/* A macro for whatever the module exports, which is known only once it has been read. */
static Name *export_of(Preprocessor *pp, int module) {
    return name_of(pp->names, text_format(pp->arena, "glslify%d", module));
}

static void define_as(Preprocessor *pp, Name *name, Tokens body) {
    name->macro = NEW(pp->arena, Macro);
    name->macro->body = body;
}

Token lex_in_module(Preprocessor *pp) {
    OpenFile *file = current_file(pp);
    Token token = lex(&file->lexer);
    if (!pp->modules.count) return token;
    const char *before = file->previous ? file->previous->text : "";
    /* A struct's fields keep their names, since other modules use them. */
    const bool is_field =
        same(before, ".") ||
        (file->in_struct && (same(before, ",") || (is_letter(*before) && !same(before, "struct") &&
                                                   !word_in(before, PRECISION_WORDS))));
    file->previous = token.name;
    if (token_is(&token, "struct") || token_is(&token, "}"))
        file->in_struct = !token_is(&token, "}");
    if (!is_field) token.name = renamed(token.name, file->module);
    return token;
}

static Token lex_past_directives(Preprocessor *pp, Lexer *lexer) {
    for (;;) {
        const Token token = lex(lexer);
        count_work(pp, 1, token.place);
        if (!token.starts_line || !token_is(&token, "#")) return token;
        while (!lex_at_line_end(lexer)) lex(lexer);
    }
}

/* Uniforms and inputs keep their names, by which they are fed. */
static void rename_globals(Preprocessor *pp, int module, const Source *source) {
    Lexer lexer = {.names = pp->names, .source = source};
    Token before = lex_past_directives(pp, &lexer), token = lex_past_directives(pp, &lexer);
    bool is_shared = false;
    for (int depth = 0; token.kind != TOKEN_END;) {
        const Token after = lex_past_directives(pp, &lexer);
        const char *text = before.name->text;
        depth += word_in(text, "{|(|[") - word_in(text, "}|)|]");
        if (!depth && word_in(text, ";|}")) is_shared = false;
        if (!depth) is_shared |= word_in(text, "uniform|varying|attribute|in|out|precision");
        const bool follows_type =
            word_in(text, ",|]") ||
            (before.kind == TOKEN_NAME && !word_in(text, "const|" PRECISION_WORDS));
        if (!depth && !is_shared && follows_type && token.kind == TOKEN_NAME &&
            after.kind != TOKEN_NAME && renamed(token.name, module) == token.name)
            rename_in(pp, module, token.name, own_name(pp, module, token.name));
        before = token;
        token = after;
    }
}

/* ---- The pragma ---- */

/* As the current file means them. They are placed at the pragma. */
static Tokens tokens_of(Preprocessor *pp, const char *text, Place place) {
    Lexer lexer = {.names = pp->names,
                   .source = source_new(pp->arena, place.source->name, "", text)};
    Tokens tokens = {0};
    for (Token token; (token = lex(&lexer)).kind != TOKEN_END;) {
        if (!tokens.count || !token_is(&tokens.at[tokens.count - 1], "."))
            token.name = renamed(token.name, current_file(pp)->module);
        token.place = place;
        PUSH(pp->arena, tokens, token);
    }
    count_work(pp, tokens.count, place);
    return tokens;
}

/* What stands in the brackets of `word(...)`, or NULL if the text is something else. */
static char *arguments_of(Arena *arena, const char *text, const char *word) {
    text += strspn(text, " \t");
    if (!starts_with(text, word)) return NULL;
    text += strlen(word);
    text += strspn(text, " \t");
    const char *end = text;
    for (int depth = 0; *end && (depth += (*end == '(') - (*end == ')')) > 0;) end++;
    return *text == '(' && *end ? text_slice(arena, text + 1, (size_t)(end - text - 1)) : NULL;
}

static const Source *find_module(Preprocessor *pp, const char *quoted, Place place) {
    char *name = text_trim(pp->arena, quoted);
    name += strspn(name, "\"'");
    name[strcspn(name, "\"'")] = 0;
    if (path_is_url(name))
        reject_at(
            pp->arena, SV_INPUT, place,
            "%s is a URL, and shadervid never uses the network; download it, and name the file",
            name);
    const char *path = find_package_file(pp, name);
    if (!path && pp->lenient) return NULL;
    if (!path && strchr("./", *name))
        reject_at(pp->arena, SV_INPUT, place, "cannot find the module %s, as that or with .glsl",
                  name);
    if (!path)
        reject_at(pp->arena, SV_INPUT, place,
                  "cannot find the module %s in any node_modules; install its package with npm, or "
                  "name the folder that holds it with -I",
                  name);
    return include_file(pp, path, place);
}

/* One `name = value` after the path gives the module something of the importer's. */
static void map_names(Preprocessor *pp, int module, const char *mapping, Place place) {
    const Strings sides = text_split(pp->arena, mapping, '=');
    if (sides.count < 2)
        reject_at(pp->arena, SV_SHADER, place, "write require(PATH, NAME = VALUE, ...)");
    for (int i = 0; i < sides.count - 1; i++) {
        Name *name = name_of(pp->names, text_trim(pp->arena, sides.at[i]));
        rename_in(pp, module, name, own_name(pp, module, name));
        define_as(pp, own_name(pp, module, name), tokens_of(pp, sides.at[sides.count - 1], place));
    }
}

/* At the commas that no brackets enclose. */
static Strings split_arguments(Arena *arena, char *text) {
    Strings parts = {0};
    PUSH(arena, parts, text);
    for (int depth = 0; *text; text++) {
        depth += (*text == '(') - (*text == ')');
        if (*text != ',' || depth) continue;
        *text = 0;
        PUSH(arena, parts, text + 1);
    }
    return parts;
}

/* A file is one module for each way of mapping its names. */
static const char *identity_of(Preprocessor *pp, const Source *source, Strings parts, Place place) {
    Builder identity = {0};
    append(pp->arena, &identity, path_resolve(pp->arena, source->name));
    for (int i = 1; i < parts.count; i++) {
        const Tokens tokens = tokens_of(pp, parts.at[i], place);
        EACH (token, tokens) append_format(pp->arena, &identity, " %s", token->name->text);
    }
    return identity.at;
}

static OpenFile require(Preprocessor *pp, const char *alias, char *arguments, Place place) {
    const Strings parts = split_arguments(pp->arena, arguments);
    const Source *source = find_module(pp, parts.at[0], place);
    if (!source) return (OpenFile){0};
    const char *identity = identity_of(pp, source, parts, place);
    int module = 1; /* 0 is the shader itself */
    while (module <= pp->modules.count && !same(pp->modules.at[module - 1], identity)) module++;
    const bool is_new = module > pp->modules.count;
    if (is_new) {
        PUSH(pp->arena, pp->modules, identity);
        for (int i = 1; i < parts.count; i++) map_names(pp, module, parts.at[i], place);
        rename_globals(pp, module, source);
    }
    define_as(pp, name_of(pp->names, "GLSLIFY"), tokens_of(pp, "1", place));
    rename_in(pp, current_file(pp)->module, name_of(pp->names, alias), export_of(pp, module));
    return (OpenFile){
        .lexer.source = is_new ? source : NULL, .module = module, .starts_module = true};
}

OpenFile read_glslify(Preprocessor *pp, Place place) {
    Arena *arena = pp->arena;
    const int module = current_file(pp)->module;
    const char *line = lex_raw_line(&current_file(pp)->lexer);
    line += *line == ':';
    const char *exported = arguments_of(arena, line, "export");
    const char *imported = arguments_of(arena, line, "import"), *equals = strchr(line, '=');
    char *required = equals ? arguments_of(arena, equals + 1, "require") : NULL;
    if (exported) define_as(pp, export_of(pp, module), tokens_of(pp, exported, place));
    if (exported) return (OpenFile){0};
    if (imported)
        return (OpenFile){.lexer.source = find_module(pp, imported, place), .module = module};
    if (required)
        return require(pp, text_trim(arena, text_slice(arena, line, (size_t)(equals - line))),
                       required, place);
    if (!pp->lenient)
        warn_at(arena, place, "this is passed over; write NAME = require(PATH) or export(NAME)");
    return (OpenFile){0};
}

void check_export(Preprocessor *pp) {
    const OpenFile *file = current_file(pp);
    if (file->starts_module && !pp->lenient && !export_of(pp, file->module)->macro)
        reject_at(pp->arena, SV_SHADER, file->lexer.source->included_at,
                  "%s exports nothing; end it with #pragma glslify: export(NAME)",
                  file->lexer.source->name);
}
