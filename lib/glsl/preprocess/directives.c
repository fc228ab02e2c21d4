#include "base/bounds.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"
#include "glsl/preprocess/preprocessor.h"

static Lexer *lexer_of(const Preprocessor *pp) { return &pp->files.at[pp->files.count - 1].lexer; }

static Tokens read_line(Preprocessor *pp) {
    Tokens line = {0};
    while (!lex_at_line_end(lexer_of(pp))) {
        PUSH(pp->arena, line, lex(lexer_of(pp)));
        count_work(pp, 1, line.at[0].place);
    }
    return line;
}

static void open_file(Preprocessor *pp, const Source *source) {
    PUSH(pp->arena, pp->files,
         (OpenFile){{.names = pp->names, .source = source}, pp->conditions.count});
}

/* ---- #include ---- */

/* Files written on Windows name their includes in any letter case. */
static const char *match_case(Preprocessor *pp, const char *folder, const char *name) {
    const Strings parts = text_split(pp->arena, name, '/');
    EACH (part, parts) {
        const char *exact = path_join(pp->arena, folder, *part);
        if (!path_exists(exact)) {
            const Strings entries = path_list(pp->arena, folder);
            exact = NULL;
            EACH (entry, entries)
                if (same_caseless(*entry, *part)) exact = path_join(pp->arena, folder, *entry);
        }
        if (!exact) return NULL;
        folder = exact;
    }
    return folder;
}

static const Source *include_from(Preprocessor *pp, const char *folder, const char *name) {
    const char *path = path_join(pp->arena, folder, name);
    if (!input_exists(pp->inputs, (InputPath){path, false}))
        path = *name == '/' ? NULL : match_case(pp, folder, name);
    if (!path) return NULL;
    path = text_copy(pp->keep, path);
    const char *text = input_text(pp->inputs, (InputPath){path, false}, LIMIT_SOURCE_MB);
    return source_new(pp->keep, path, path_folder(pp->keep, path), text);
}

static const Source *include_library(Preprocessor *pp, const char *name) {
    const char *text = embedded_file(text_format(pp->arena, "lib/%s", name));
    return text ? source_new(pp->keep, text_format(pp->keep, "<%s>", name), NULL, text) : NULL;
}

/* "name" is looked for beside the file, then along -I, then in our library.
 * <name> is our library's first, so that --confine has no reason to refuse it. */
static const Source *find_include(Preprocessor *pp, const char *name, bool angled) {
    const char *beside = lexer_of(pp)->source->folder;
    const Source *found = angled ? include_library(pp, name) : NULL;
    if (!found && beside) found = include_from(pp, beside, name);
    for (int i = 0; !found && i < pp->include_folder_count; i++)
        found = include_from(pp, pp->include_folders[i].path, name);
    return found ? found : include_library(pp, name);
}

static const char *identity_of(Preprocessor *pp, const Source *source) {
    return source->folder ? path_resolve(pp->arena, source->name) : source->name;
}

static void include(Preprocessor *pp, Place place) {
    Arena *arena = pp->arena;
    lex_at_line_end(lexer_of(pp));
    char *name = text_copy(arena, lex_raw_line(lexer_of(pp)));
    const bool angled = *name == '<';
    char *end = angled || *name == '"' ? strchr(++name, angled ? '>' : '"') : NULL;
    if (!end || end == name)
        reject_at(arena, SV_SHADER, place, "write #include \"file\" or #include <file>");
    *end = 0;
    for (char *at = name; (at = strchr(at, '\\'));) *at = '/';
    if (++pp->includes > LIMIT_INCLUDES)
        reject_at(arena, SV_INPUT, place, "more than the limit of %d includes", LIMIT_INCLUDES);

    const Source *found = find_include(pp, name, angled);
    if (!found && pp->lenient) return;
    if (!found)
        reject_at(arena, SV_INPUT, place,
                  "cannot find the include %s; name the folder that holds %s with -I", name,
                  starts_with(name, "lygia/") ? "your copy of LYGIA" : "it");
    const char *identity = identity_of(pp, found);
    if (strings_have(pp->once, identity)) return;
    if (pp->include_once || pp->lenient) PUSH(arena, pp->once, identity);
    if (pp->files.count > LIMIT_INCLUDE_DEPTH)
        reject_at(arena, SV_INPUT, place,
                  "includes nest past the limit of %d; if %s includes itself, give it #pragma once",
                  LIMIT_INCLUDE_DEPTH, name);
    Source *source = NEW(pp->keep, Source);
    *source = *found;
    source->included_at = place;
    open_file(pp, source);
}

/* ---- #if ---- */

static Condition *innermost(Preprocessor *pp, Token directive) {
    if (pp->conditions.count == pp->files.at[pp->files.count - 1].outer_conditions)
        reject_at(pp->arena, SV_SHADER, directive.place, "#%s has no #if", directive.name->text);
    return &pp->conditions.at[pp->conditions.count - 1];
}

static bool holds(Preprocessor *pp, Token directive) {
    const Tokens line = read_line(pp);
    if (word_in(directive.name->text, "if|elif"))
        return evaluate_condition(pp, line, directive.place);
    if (!line.count || line.at[0].kind != TOKEN_NAME)
        reject_at(pp->arena, SV_SHADER, directive.place, "#%s needs a name", directive.name->text);
    return (line.at[0].name->macro != NULL) == token_is(&directive, "ifdef");
}

/* Obeys #elif, #else or #endif, and returns whether the lines after it count. */
static bool next_branch(Preprocessor *pp, Token directive) {
    Condition *condition = innermost(pp, directive);
    const bool ends = token_is(&directive, "endif");
    if (condition->in_else && !ends)
        reject_at(pp->arena, SV_SHADER, directive.place, "#%s comes after #else",
                  directive.name->text);
    condition->in_else = token_is(&directive, "else");
    const bool live = ends || (!condition->taken && (condition->in_else || holds(pp, directive)));
    condition->taken |= live;
    pp->conditions.count -= ends;
    read_line(pp);
    return live;
}

static void skip_dead_lines(Preprocessor *pp) {
    for (int depth = 0;;) {
        const Token token = lex(lexer_of(pp));
        count_work(pp, 1, token.place);
        if (token.kind == TOKEN_END) return;
        if (!token.starts_line || !token_is(&token, "#") || lex_at_line_end(lexer_of(pp))) continue;
        const Token directive = lex(lexer_of(pp));
        if (word_in(directive.name->text, "if|ifdef|ifndef"))
            depth++;
        else if (depth)
            depth -= token_is(&directive, "endif");
        else if (word_in(directive.name->text, "elif|else|endif") && next_branch(pp, directive))
            return;
    }
}

/* ---- The rest ---- */

void preprocess_set_version(Preprocessor *pp, int version, bool es) {
    static const char *const web[] = {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH",
                                      "GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"};
    preprocess_define(pp, text_format(pp->arena, "__VERSION__=%d", version));
    preprocess_define(pp, "__FILE__=0");
    for (int i = 0; i < COUNT(web); i++) {
        name_of(pp->names, web[i])->macro = NULL;
        if (es && (i < 2 || version == 100)) preprocess_define(pp, web[i]);
    }
}

static void set_version(Preprocessor *pp, Place place) {
    const Tokens line = read_line(pp);
    if (!line.count ||
        !word_in(line.at[0].name->text,
                 "100|110|120|130|140|150|300|310|320|330|400|410|420|430|440|450|460"))
        reject_at(pp->arena, SV_SHADER, place,
                  "#version takes a GLSL version, such as 330 or 300 es");
    pp->version = (int)strtol(line.at[0].name->text, NULL, 10);
    pp->es = pp->version == 100 || (pp->version >= 300 && pp->version <= 320);
    preprocess_set_version(pp, pp->version, pp->es);
}

static void note_extension(Preprocessor *pp, Place place) {
    const Tokens line = read_line(pp);
    if (line.count != 3 || line.at[0].kind != TOKEN_NAME)
        reject_at(pp->arena, SV_SHADER, place, "write #extension NAME : enable");
    const char *name = line.at[0].name->text;
    const bool in_desktop_core =
        starts_with(name, "GL_OES_") ||
        word_in(name, "all|GL_EXT_shader_texture_lod|GL_EXT_frag_depth|GL_EXT_draw_buffers");
    if (!in_desktop_core && !token_is(&line.at[2], "disable"))
        PUSH(pp->arena, pp->extensions, name);
}

static void pragma(Preprocessor *pp) {
    if (lex_at_line_end(lexer_of(pp))) return;
    const Token word = lex(lexer_of(pp));
    if (token_is(&word, "include")) {
        include(pp, word.place);
        return;
    }
    if (token_is(&word, "once")) PUSH(pp->arena, pp->once, identity_of(pp, word.place.source));
    if (token_is(&word, "shadervid")) lex_raw_line(lexer_of(pp));
    read_line(pp);
}

#define DIRECTIVES \
    "define|undef|if|ifdef|ifndef|elif|else|endif|include|pragma|version|extension|error|line"

static void obey(Preprocessor *pp, Token directive) {
    const char *name = directive.name->text;
    const Place place = directive.place;
    if (word_in(name, "if|ifdef|ifndef")) {
        const bool live = holds(pp, directive);
        PUSH(pp->arena, pp->conditions, (Condition){.place = place, .taken = live});
        if (!live) skip_dead_lines(pp);
    } else if (word_in(name, "elif|else|endif")) {
        if (!next_branch(pp, directive)) skip_dead_lines(pp);
    } else if (same(name, "define")) {
        define_macro(pp, read_line(pp), place);
    } else if (same(name, "undef")) {
        const Tokens line = read_line(pp);
        if (line.count) line.at[0].name->macro = NULL;
    } else if (same(name, "include")) {
        include(pp, place);
    } else if (same(name, "pragma")) {
        pragma(pp);
    } else if (same(name, "version")) {
        set_version(pp, place);
    } else if (same(name, "extension")) {
        note_extension(pp, place);
    } else if (same(name, "line") || pp->lenient) {
        lex_raw_line(lexer_of(pp)); /* errors name the real file and line, whatever #line says */
    } else if (same(name, "error")) {
        reject_at(pp->arena, SV_SHADER, place, "#error %.500s", lex_raw_line(lexer_of(pp)));
    } else {
        reject_at(pp->arena, SV_SHADER, place, "unknown directive #%s%s", name,
                  did_you_mean(pp->arena, name, DIRECTIVES));
    }
}

Token next_file_token(Preprocessor *pp) {
    for (;;) {
        const Token token = lex(lexer_of(pp));
        count_work(pp, 1, token.place);
        if (token.starts_line && token_is(&token, "#")) {
            if (!lex_at_line_end(lexer_of(pp))) obey(pp, lex(lexer_of(pp)));
            continue;
        }
        if (token.kind != TOKEN_END) return token;
        if (pp->conditions.count > pp->files.at[pp->files.count - 1].outer_conditions)
            reject_at(pp->arena, SV_SHADER, pp->conditions.at[pp->conditions.count - 1].place,
                      "this #if has no #endif");
        if (pp->files.count == 1) return token;
        pp->files.count--;
    }
}

void preprocess(Preprocessor *pp, const Source *source, Tokens *out) {
    pp->files.count = 0;
    open_file(pp, source);
    for (Token token; (token = next_expanded_token(pp)).kind != TOKEN_END;)
        PUSH(pp->arena, *out, token);
}

void preprocess_define(Preprocessor *pp, const char *definition) {
    char *text = text_format(pp->arena, "%s%s", definition, strchr(definition, '=') ? "" : "=1");
    text[strcspn(text, "=")] = ' ';
    open_file(pp, source_new(pp->arena, "-D", NULL, text));
    const Place place = {lexer_of(pp)->source, 0};
    define_macro(pp, read_line(pp), place);
    pp->files.count--;
}
