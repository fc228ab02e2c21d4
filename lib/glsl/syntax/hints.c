#include "glsl/syntax/hints.h"

#include "base/embedded.h"
#include "base/text.h"

/* More than a failure shows, and few enough that a search of every name stays cheap. */
enum { MOST_HINTS = 8 };

static bool needs_hint(const Parser *p, const Token *name) {
    EACH (hint, p->tree->hints)
        if (token_is(name, hint->name)) return false;
    return p->tree->hints.count < MOST_HINTS && !name->place.source->host;
}

static void add_hint(Parser *p, const Token *name, const char *advice) {
    PUSH(p->tree->arena, p->tree->hints,
         (Hint){name->name->text, text_copy(p->tree->arena, advice)});
}

static bool is_kind(const Symbol *symbol, bool is_called) {
    return symbol && (symbol->kind != SYMBOL_VARIABLE) == is_called;
}

/* As a word list. The user's own come first, and so win a tie. */
static const char *names_in_scope(const Parser *p, bool is_called) {
    Builder own = {0}, given = {0};
    for (size_t i = 0; i < p->names->bucket_count; i++)
        for (const Name *name = p->names->buckets[i]; name; name = name->next) {
            if (starts_with(name->text, "sv_")) continue;
            if (is_kind(name->symbol, is_called) || name->macro)
                append_format(p->scratch, &own, "%s|", name->text);
            else if (is_kind(name->host_symbol, is_called) ||
                     (is_called && (name->builtin || name->type)))
                append_format(p->scratch, &given, "%s|", name->text);
        }
    return text_format(p->scratch, "%s%s%s", built(&own), built(&given),
                       is_called ? "" : "gl_FragCoord|gl_FragColor");
}

/* Each function of the opt-in library, with its file. A definition there starts its line. */
static NamedValues library_functions(Arena *arena) {
    NamedValues functions = {0};
    const char *file;
    for (unsigned i = 0; (file = embedded_name(i)); i++) {
        if (!starts_with(file, "lib/")) continue;
        const Strings lines = text_split(arena, embedded_file(file), '\n');
        EACH (line, lines) {
            const char *space = is_letter(**line) ? strchr(*line, ' ') : NULL;
            const size_t length = space ? strcspn(space + 1, " (") : 0;
            if (length && space[1 + length] == '(')
                PUSH(arena, functions,
                     (NamedValue){text_slice(arena, space + 1, length), strchr(file, '/') + 1});
        }
    }
    return functions;
}

static const char *file_of(NamedValues functions, const char *name) {
    EACH (function, functions)
        if (same(function->name, name)) return function->value;
    return NULL;
}

static bool is_defined_later(const Parser *p, const Token *name) {
    for (const Token *token = p->at; token->kind != TOKEN_END; token++)
        if (token->name == name->name && type_named(token - 1) && token_is(token + 1, "("))
            return true;
    return false;
}

static const char *advice_for_call(Parser *p, const Token *name) {
    if (is_defined_later(p, name)) return "; it is defined further down, so move it above its use";
    const NamedValues library = library_functions(p->scratch);
    const char *file = file_of(library, name->name->text);
    if (file) return text_format(p->scratch, "; add #include <%s>", file);

    Builder choices = {0};
    append(p->scratch, &choices, names_in_scope(p, true));
    EACH (function, library) append_format(p->scratch, &choices, "%s|", function->name);
    char nearest[128];
    if (!nearest_word(name->name->text, choices.at, nearest, sizeof nearest)) return "";
    const Name *meant = name_of(p->names, nearest);
    file = meant->symbol || meant->host_symbol ? NULL : file_of(library, nearest);
    return file ? text_format(p->scratch, "; did you mean '%s', from #include <%s>?", nearest, file)
                : text_format(p->scratch, "; did you mean '%s'?", nearest);
}

void hint_at_function(Parser *p, const Token *name) {
    if (needs_hint(p, name)) add_hint(p, name, advice_for_call(p, name));
}

void hint_at_variable(Parser *p, const Token *name) {
    if (!needs_hint(p, name)) return;
    /* Every name of one letter is as near to it as any other. */
    const char *text = name->name->text;
    add_hint(p, name, text[1] ? did_you_mean(p->scratch, text, names_in_scope(p, false)) : "");
}
