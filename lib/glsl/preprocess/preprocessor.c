#include "glsl/preprocess/preprocessor.h"

#include "base/text.h"
#include "glsl/preprocess/condition.h"
#include "glsl/preprocess/include.h"
#include "glsl/preprocess/macros.h"
#include "glsl/preprocess/modules.h"

static Lexer *lexer_of(const Preprocessor *pp) { return &current_file(pp)->lexer; }

static Tokens read_line(Preprocessor *pp) {
    Tokens line = {0};
    while (!lex_at_line_end(lexer_of(pp))) {
        PUSH(pp->arena, line, lex_in_module(pp));
        count_work(pp, 1, line.at[0].place);
    }
    return line;
}

/* Passes over one with no source. */
static void open_file(Preprocessor *pp, OpenFile file) {
    file.lexer.names = pp->names;
    file.outer_conditions = pp->conditions.count;
    if (file.lexer.source) PUSH(pp->arena, pp->files, file);
}

static void include(Preprocessor *pp, Place place) {
    open_file(pp, (OpenFile){.lexer.source = read_include(pp, place),
                             .module = current_file(pp)->module});
}

/* VS Code's Shader Toy extension obeys these even under #if 0, where people hide them from others.
 */
static bool take_host_directive(Preprocessor *pp, Token directive) {
    const char *word = directive.name->text;
    const bool is_channel = starts_with(word, "iChannel") && is_digit(word[8]) && !word[9];
    if (!is_channel &&
        !word_in(word, "iUniform|iKeyboard|iVertex|iFirstPersonControls|StrictCompatibility"))
        return false;
    const char *text = lex_raw_line(lexer_of(pp));
    if (pp->lenient) PUSH(pp->keep, pp->directives, (Directive){word, text, directive.place});
    return true;
}

/* ---- #if ---- */

static Condition *innermost(Preprocessor *pp, Token directive) {
    if (pp->conditions.count == current_file(pp)->outer_conditions)
        reject_at(pp->arena, SV_SHADER, directive.place, "#%s has no #if", directive.name->text);
    return &pp->conditions.at[pp->conditions.count - 1];
}

static bool holds(Preprocessor *pp, Token directive) {
    const Tokens line = read_line(pp);
    if (word_in(directive.name->text, "if|elif"))
        return evaluate_condition(pp, line, directive.place);
    if (!line.count || line.at[0].kind != TOKEN_NAME)
        reject_at(pp->arena, SV_SHADER, directive.place, "#%s needs a name", directive.name->text);
    return (consult_macro(line.at[0].name) != NULL) == token_is(&directive, "ifdef");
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
        if (take_host_directive(pp, directive)) continue;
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
    if (token_is(&word, "glslify")) {
        open_file(pp, read_glslify(pp, word.place));
        return;
    }
    if (token_is(&word, "once")) include_no_more(pp, word.place.source);
    if (token_is(&word, "shadervid")) {
        lex_raw_line(lexer_of(pp));
        /* Options decide where includes are found, so they are read before any include is. */
        if (word.place.source != pp->pragma_source && !pp->lenient)
            warn_at(pp->arena, word.place,
                    "#pragma shadervid counts only in a pass's own fragment shader file");
    }
    read_line(pp);
}

/* #line sets __LINE__ and __FILE__ only. Errors name the real file and line. */
static void set_line(Preprocessor *pp, Place place) {
    int32_t numbers[2] = {0};
    const int count = evaluate_line_numbers(pp, read_line(pp), place, numbers);
    OpenFile *file = current_file(pp);
    const Place end = {place.source, file->lexer.offset};
    /* Desktop GLSL before 3.30 gives the number to the directive's own line. */
    const bool names_next = pp->es || !pp->version || pp->version >= 330;
    if (count > 0) file->line_shift = (int64_t)numbers[0] - place_line(end) - names_next;
    if (count > 1) file->number = numbers[1];
}

#define DIRECTIVES \
    "define|undef|if|ifdef|ifndef|elif|else|endif|include|pragma|version|extension|error|line"

static void obey(Preprocessor *pp, Token directive) {
    const char *name = directive.name->text;
    const Place place = directive.place;
    if (take_host_directive(pp, directive)) return;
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
        if (line.count) undefine_macro(pp, line.at[0]);
    } else if (same(name, "include")) {
        include(pp, place);
    } else if (same(name, "pragma")) {
        pragma(pp);
    } else if (same(name, "version")) {
        set_version(pp, place);
    } else if (same(name, "extension")) {
        note_extension(pp, place);
    } else if (same(name, "line")) {
        set_line(pp, place);
    } else if (pp->lenient) {
        lex_raw_line(lexer_of(pp));
    } else if (same(name, "error")) {
        reject_at(pp->arena, SV_SHADER, place, "#error %.500s", lex_raw_line(lexer_of(pp)));
    } else {
        reject_at(pp->arena, SV_SHADER, place, "unknown directive #%s%s", name,
                  did_you_mean(pp->arena, name, DIRECTIVES));
    }
}

static Token next_file_token(Preprocessor *pp) {
    for (;;) {
        const Token token = lex_in_module(pp);
        count_work(pp, 1, token.place);
        if (token.starts_line && token_is(&token, "#")) {
            if (!lex_at_line_end(lexer_of(pp))) obey(pp, lex(lexer_of(pp)));
            continue;
        }
        if (token.kind != TOKEN_END) return token;
        if (pp->conditions.count > current_file(pp)->outer_conditions)
            reject_at(pp->arena, SV_SHADER, pp->conditions.at[pp->conditions.count - 1].place,
                      "this #if has no #endif");
        if (pp->files.count == 1) return token;
        check_export(pp);
        pp->files.count--;
    }
}

void preprocess(Preprocessor *pp, const Source *source, Tokens *out) {
    pp->next_file_token = next_file_token;
    pp->files.count = 0;
    open_file(pp, (OpenFile){.lexer.source = source});
    for (Token token; (token = next_expanded_token(pp)).kind != TOKEN_END;)
        PUSH(pp->arena, *out, token);
}

Macro *preprocess_define(Preprocessor *pp, const char *definition) {
    char *text = text_format(pp->arena, "%s%s", definition, strchr(definition, '=') ? "" : "=1");
    text[strcspn(text, "=")] = ' ';
    Source *source = NEW(pp->arena, Source);
    *source = (Source){.name = "-D", .text = text, .host = true};
    open_file(pp, (OpenFile){.lexer.source = source});
    Macro *macro = define_macro(pp, read_line(pp), (Place){source, 0});
    pp->files.count--;
    return macro;
}
