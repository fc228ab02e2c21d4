#include "glsl/preprocess/token.h"

#include "base/bounds.h"
#include "base/text.h"

static Name **bucket_of(const Names *names, const char *text) {
    return &names->buckets[hash_text(text, strlen(text)) % names->bucket_count];
}

static void add_buckets(Names *names) {
    const Names old = *names;
    names->bucket_count = old.bucket_count * 4 + 2039;
    names->buckets = arena_alloc(names->arena, names->bucket_count * sizeof(void *));
    for (size_t i = 0; i < old.bucket_count; i++)
        while (old.buckets[i]) {
            Name *name = old.buckets[i], **bucket = bucket_of(names, name->text);
            old.buckets[i] = name->next;
            name->next = *bucket;
            *bucket = name;
        }
}

Name *known_name(const Names *names, const char *text) {
    Name *name = names->count ? *bucket_of(names, text) : NULL;
    while (name && !same(name->text, text)) name = name->next;
    return name;
}

Name *name_of(Names *names, const char *text) {
    Name *name = known_name(names, text);
    if (name) return name;
    if (names->count >= names->bucket_count) add_buckets(names);
    Name **bucket = bucket_of(names, text);
    name = NEW(names->arena, Name);
    *name = (Name){
        .text = text_copy(names->arena, text), .next = *bucket, .means = operators_spelled(text)};
    *bucket = name;
    names->count++;
    return name;
}

/* The character at the cursor, past any line continuations. */
static char current(Lexer *lexer) {
    const char *text = lexer->source->text;
    while (text[lexer->offset] == '\\' && text[lexer->offset + 1] == '\n') lexer->offset += 2;
    /* A host puts a line end after the text. */
    if (text[lexer->offset] == '\\' && !text[lexer->offset + 1]) lexer->offset++;
    return text[lexer->offset];
}

static char following(const Lexer *lexer) {
    Lexer ahead = *lexer;
    if (current(&ahead)) ahead.offset++;
    return current(&ahead);
}

static void skip_block_comment(Lexer *lexer) {
    const Place start = {lexer->source, lexer->offset};
    lexer->offset++;
    current(lexer);
    for (lexer->offset++; current(lexer) != '*' || following(lexer) != '/'; lexer->offset++)
        if (!current(lexer))
            reject_at(lexer->names->arena, SV_SHADER, start, "this comment never ends");
    lexer->offset++;
    current(lexer);
    lexer->offset++;
}

bool lex_at_line_end(Lexer *lexer) {
    for (;;) {
        const char c = current(lexer);
        if (c == ' ' || c == '\t')
            lexer->offset++;
        else if (c == '/' && following(lexer) == '*')
            skip_block_comment(lexer);
        else if (c == '/' && following(lexer) == '/')
            while (current(lexer) && current(lexer) != '\n') lexer->offset++;
        else
            return !c || c == '\n';
    }
}

const char *lex_raw_line(Lexer *lexer) {
    Builder line = {0};
    for (char c; (c = current(lexer)) && c != '\n'; lexer->offset++)
        append_bytes(lexer->names->arena, &line, &c, 1);
    return text_trim(lexer->names->arena, built(&line));
}

static TokenKind kind_of(char first, char second) {
    if (!first) return TOKEN_END;
    if (is_letter(first)) return TOKEN_NAME;
    if (is_digit(first) || (first == '.' && is_digit(second))) return TOKEN_NUMBER;
    return strchr("+-*/%<>=!&|^~?:;,.(){}[]#", first) ? TOKEN_PUNCTUATION : TOKEN_OTHER;
}

/* Whether `c` carries on the token that has `length` characters so far. */
static bool continues(TokenKind kind, const char *text, int length, char c) {
    const char last = text[length - 1];
    switch (kind) {
    case TOKEN_NAME: return is_letter(c) || is_digit(c);
    case TOKEN_NUMBER:
        if (c == '+' || c == '-') return (last | 32) == 'e' && (text[1] | 32) != 'x';
        return is_letter(c) || is_digit(c) || c == '.';
    case TOKEN_PUNCTUATION:
        if (length == 2) return c == '=' && last == text[0] && (last == '<' || last == '>');
        return length == 1 && ((c == '=' && strchr("+-*/%<>=!&|^", last)) ||
                               (c == last && strchr("+-<>&|^#", last)));
    default: return (c & 0xc0) == 0x80;
    }
}

Token lex(Lexer *lexer) {
    while (lex_at_line_end(lexer) && current(lexer)) {
        lexer->offset++;
        lexer->line_has_token = false;
    }
    Token token = {.place = {lexer->source, lexer->offset},
                   .line_at = lexer->offset,
                   .kind = kind_of(current(lexer), following(lexer)),
                   .starts_line = !lexer->line_has_token,
                   .follows_space = lexer->offset > lexer->token_end};
    lexer->line_has_token = true;
    char text[LIMIT_TOKEN_LENGTH + 1] = "";
    int length = 0;
    for (char c; (c = current(lexer)) && (!length || continues(token.kind, text, length, c));) {
        if (length == LIMIT_TOKEN_LENGTH)
            reject_at(lexer->names->arena, SV_SHADER, token.place,
                      "a name or number may have at most %d characters", LIMIT_TOKEN_LENGTH);
        text[length++] = c;
        lexer->offset++;
    }
    lexer->token_end = lexer->offset;
    token.name = name_of(lexer->names, text);
    return token;
}
