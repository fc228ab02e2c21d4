#include "glsl/preprocess/macros.h"

#include "base/bounds.h"
#include "base/text.h"

typedef LIST(Tokens) MacroArguments;

void count_work(Preprocessor *pp, int tokens, Place place) {
    pp->work += tokens;
    if (pp->work > LIMIT_TOKENS)
        reject_at(pp->arena, SV_INPUT, place,
                  "with its macros and includes the shader passes the limit of %d tokens",
                  LIMIT_TOKENS);
}

/* Browsers allow a comma after the last. */
static int read_parameters(Preprocessor *pp, Macro *macro, Tokens line) {
    for (int i = 2; i < line.count; i += 2) {
        if (token_is(&line.at[i], ")")) return i + 1;
        if (i + 1 == line.count || line.at[i].kind != TOKEN_NAME) break;
        if (macro->parameters.count == LIMIT_MACRO_PARAMETERS)
            reject_at(pp->arena, SV_SHADER, line.at[i].place,
                      "a macro may have at most %d parameters", LIMIT_MACRO_PARAMETERS);
        PUSH(pp->arena, macro->parameters, line.at[i].name);
        if (token_is(&line.at[i + 1], ")")) return i + 2;
        if (!token_is(&line.at[i + 1], ",")) break;
    }
    reject_at(pp->arena, SV_SHADER, line.at[1].place, "write a macro's parameters as (a, b)");
}

static bool same_tokens(Tokens a, Tokens b) {
    if (a.count != b.count) return false;
    for (int i = 0; i < a.count; i++)
        if (a.at[i].name != b.at[i].name) return false;
    return true;
}

/* Puts `macro`, which may be NULL, in place of any that has the name. */
static void set_macro(Preprocessor *pp, Token name, Macro *macro) {
    const Macro *old = consult_macro(name.name);
    name.name->macro = macro;
    if (!old || !old->requested || pp->lenient || name.place.source->host) return;
    if (macro && same_tokens(old->body, macro->body))
        macro->requested = true;
    else
        warn_at(pp->arena, name.place,
                "this overrides -D %s; put it inside #ifndef %s to let -D win", name.name->text,
                name.name->text);
}

void undefine_macro(Preprocessor *pp, Token name) { set_macro(pp, name, NULL); }

Macro *define_macro(Preprocessor *pp, Tokens line, Place place) {
    if (!line.count || line.at[0].kind != TOKEN_NAME)
        reject_at(pp->arena, SV_SHADER, place, "#define needs a name");
    Macro *macro = NEW(pp->arena, Macro);
    macro->place = line.at[0].place;
    macro->takes_arguments =
        line.count > 1 && token_is(&line.at[1], "(") && !line.at[1].follows_space;
    const int first = macro->takes_arguments ? read_parameters(pp, macro, line) : 1;
    macro->body = (Tokens){line.at + first, line.count - first, 0};
    set_macro(pp, line.at[0], macro);
    return macro;
}

Token next_raw_token(Preprocessor *pp) {
    while (pp->pending.count) {
        const Token token = pp->pending.at[--pp->pending.count];
        if (token.kind != TOKEN_MACRO_END) return token;
        if (token.name->macro) token.name->macro->active = false;
    }
    return pp->next_file_token(pp);
}

static void push_tokens(Preprocessor *pp, Tokens tokens, Token last) {
    count_work(pp, tokens.count + 1, last.place);
    PUSH(pp->arena, pp->pending, last);
    for (int i = tokens.count - 1; i >= 0; i--) PUSH(pp->arena, pp->pending, tokens.at[i]);
}

void push_isolated(Preprocessor *pp, Tokens tokens, Place end) {
    push_tokens(pp, tokens, (Token){.name = name_of(pp->names, ""), .place = end});
}

/* Moves `use` on to the line where the arguments end, which is the one that the body sees. */
static MacroArguments read_arguments(Preprocessor *pp, const Macro *macro, Token *use) {
    MacroArguments arguments = {0};
    Tokens argument = {0};
    for (int depth = 0; depth >= 0;) {
        Token token = next_raw_token(pp);
        if (token.kind == TOKEN_END)
            reject_at(pp->arena, SV_SHADER, use->place, "the arguments of macro '%s' never end",
                      use->name->text);
        if (token.place.source == use->place.source) use->line_at = token.line_at;
        token.painted |= token.name->macro && token.name->macro->active;
        depth += token_is(&token, "(") - token_is(&token, ")");
        if (depth < 0 || (!depth && token_is(&token, ","))) {
            PUSH(pp->arena, arguments, argument);
            argument = (Tokens){0};
        } else {
            PUSH(pp->arena, argument, token);
        }
    }
    if (!macro->parameters.count && arguments.count == 1 && !arguments.at[0].count)
        arguments.count = 0;
    if (arguments.count != macro->parameters.count)
        reject_at(pp->arena, SV_SHADER, use->place, "macro '%s' takes %d arguments, not %d",
                  use->name->text, macro->parameters.count, arguments.count);
    return arguments;
}

static Tokens expand_argument(Preprocessor *pp, Tokens argument, Place place) {
    if (++pp->depth > LIMIT_NESTING)
        reject_at(pp->arena, SV_INPUT, place, "macros nest past the limit of %d", LIMIT_NESTING);
    Tokens out = {0};
    push_isolated(pp, argument, place);
    for (Token token; (token = next_expanded_token(pp)).kind != TOKEN_END;)
        PUSH(pp->arena, out, token);
    pp->depth--;
    return out;
}

static Token paste(Preprocessor *pp, Token left, Token right) {
    const char *text = text_format(pp->arena, "%s%s", left.name->text, right.name->text);
    Token token = {0};
    if (strlen(text) < 1000 && !starts_with(text, "/*")) {
        Lexer lexer = {.names = pp->names, .source = source_new(pp->arena, "", "", text)};
        token = lex(&lexer);
    }
    if (!token.name || !token_is(&token, text))
        reject_at(pp->arena, SV_SHADER, left.place, "## makes '%.80s', which is not one token",
                  text);
    token.place = left.place;
    token.line_at = left.line_at;
    return token;
}

static int parameter_index(const Macro *macro, const Token *token) {
    for (int i = 0; i < macro->parameters.count; i++)
        if (macro->parameters.at[i] == token->name) return i;
    return -1;
}

/* The macro's body with its arguments in place. Its own tokens point at where it was used. */
static Tokens substitute(Preprocessor *pp, const Macro *macro, MacroArguments raw, Token use) {
    const Place place = use.place;
    Tokens out = {0}, *expanded = NEW_ARRAY(pp->arena, Tokens, raw.count);
    bool may_paste = false; /* the last piece left a token to paste onto */
    for (int i = 0; i < macro->body.count; i++) {
        Token own = macro->body.at[i];
        own.place = place;
        own.line_at = use.line_at;
        if (token_is(&own, "##")) continue;
        const bool after_paste = i > 0 && token_is(&macro->body.at[i - 1], "##");
        const bool before_paste =
            i + 1 < macro->body.count && token_is(&macro->body.at[i + 1], "##");
        const int index = parameter_index(macro, &own);
        Tokens piece = {&own, 1, 0};
        if (index >= 0 && index < raw.count) {
            const bool as_written = after_paste || before_paste;
            if (!as_written && !expanded[index].at)
                expanded[index] = expand_argument(pp, raw.at[index], place);
            piece = as_written ? raw.at[index] : expanded[index];
        }
        count_work(pp, piece.count / 2, place);
        for (int k = 0; k < piece.count; k++) {
            if (!k && after_paste && may_paste && out.at)
                out.at[out.count - 1] = paste(pp, out.at[out.count - 1], piece.at[0]);
            else
                PUSH(pp->arena, out, piece.at[k]);
        }
        may_paste = piece.count || (after_paste && may_paste);
    }
    return out;
}

static Token as_number(Preprocessor *pp, Token token, int64_t number) {
    token.kind = TOKEN_NUMBER;
    token.name = name_of(pp->names, text_format(pp->arena, "%u", (uint32_t)number));
    return token;
}

Token next_expanded_token(Preprocessor *pp) {
    for (;;) {
        Token token = next_raw_token(pp);
        const OpenFile *file = current_file(pp);
        if (token_is(&token, "__FILE__")) return as_number(pp, token, file->number);
        if (token_is(&token, "__LINE__"))
            return as_number(pp, token,
                             place_line((Place){token.place.source, token.line_at}) +
                                 file->line_shift);
        Macro *macro = consult_macro(token.name);
        token.painted |= macro && macro->active;
        if (!macro || token.painted) return token;
        MacroArguments arguments = {0};
        if (macro->takes_arguments) {
            const Token next = next_raw_token(pp);
            if (!token_is(&next, "(")) {
                PUSH(pp->arena, pp->pending, next);
                return token;
            }
            arguments = read_arguments(pp, macro, &token);
        }
        const Tokens body = substitute(pp, macro, arguments, token);
        token.kind = TOKEN_MACRO_END;
        push_tokens(pp, body, token);
        if (token.name->macro) token.name->macro->active = true;
    }
}
