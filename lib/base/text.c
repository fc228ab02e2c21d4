#include "base/text.h"

#include <math.h>
#include <stdio.h>

char *text_slice(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *text_copy(Arena *arena, const char *text) { return text_slice(arena, text, strlen(text)); }

char *text_format_v(Arena *arena, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    const size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, args);
    return text;
}

char *text_format(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = text_format_v(arena, format, args);
    va_end(args);
    return text;
}

char *text_trim(Arena *arena, const char *text) {
    text += strspn(text, " \t\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\n", text[length - 1])) length--;
    return text_slice(arena, text, length);
}

Strings text_split(Arena *arena, const char *text, char separator) {
    Strings parts = {0};
    char *out = arena_alloc(arena, strlen(text) + 1);
    PUSH(arena, parts, out);
    for (; *text; text++) {
        if (*text == separator)
            PUSH(arena, parts, ++out);
        else if (*text == '\\' && text[1] == separator)
            *out++ = *++text;
        else
            *out++ = *text;
    }
    return parts;
}

char *text_join(Arena *arena, Strings parts, const char *separator) {
    Builder joined = {0};
    append(arena, &joined, "");
    for (int i = 0; i < parts.count; i++) {
        if (i) append(arena, &joined, separator);
        append(arena, &joined, parts.at[i]);
    }
    return joined.at;
}

size_t name_length(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || is_digit(text[length])) length++;
    return length;
}

bool strings_have(Strings strings, const char *text) {
    EACH (each, strings)
        if (same(*each, text)) return true;
    return false;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_texts(Strings texts) {
    if (texts.count) qsort(texts.at, (size_t)texts.count, sizeof *texts.at, by_text);
}

bool parse_real(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end > text && !*end && isfinite(*value);
}

bool parse_yes_no(const char *text, bool *value) {
    *value = word_index(text, "yes|true|on|1") >= 0;
    return *value || word_index(text, "no|false|off|0") >= 0;
}

void append_bytes(Arena *arena, Builder *builder, const char *bytes, size_t size) {
    builder->at = arena_grow(arena, builder->at, builder->count + (int)size, &builder->capacity, 1);
    memcpy(builder->at + builder->count, bytes, size);
    builder->count += (int)size;
    builder->at[builder->count] = 0;
}

void append(Arena *arena, Builder *builder, const char *text) {
    append_bytes(arena, builder, text, strlen(text));
}

void append_format(Arena *arena, Builder *builder, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = text_format_v(arena, format, args);
    va_end(args);
    append(arena, builder, text);
}

const char *built(const Builder *builder) { return builder->at ? builder->at : ""; }

static int find_word(const char *word, const char *words,
                     int (*compare)(const char *, const char *, size_t)) {
    const size_t wanted = strlen(word);
    for (int index = 0;; index++) {
        const size_t length = strcspn(words, "|");
        if (length == wanted && length && compare(words, word, length) == 0) return index;
        if (!words[length]) return -1;
        words += length + 1;
    }
}

bool word_in(const char *word, const char *words) {
    return word && find_word(word, words, strncmp) >= 0;
}

int word_index(const char *word, const char *words) { return find_word(word, words, strncasecmp); }

const char *word_at(Arena *arena, const char *words, int index) {
    return text_split(arena, words, '|').at[index];
}

const char *words_in_prose(Arena *arena, const char *words) {
    Strings parts = text_split(arena, words, '|');
    const char *last = parts.at[--parts.count];
    return parts.count ? text_format(arena, "%s or %s", text_join(arena, parts, ", "), last) : last;
}

ShortText bytes_in_prose(int64_t bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    int dropped = 0;
    for (; bytes >= 1000; bytes /= 10) dropped++;
    const int decimals = (3 - dropped % 3) % 3;
    ShortText prose;
    snprintf(prose.text, sizeof prose.text, "%.*f %s", decimals,
             (double)bytes / (decimals == 2   ? 100
                              : decimals == 1 ? 10
                                              : 1),
             units[(dropped + 2) / 3]);
    return prose;
}

enum { LONGEST_WORD = 64 };

/* Edits between two words, ignoring case. Swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + ((a[i - 1] | 32) != (b[j - 1] | 32));
                best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

bool nearest_word(const char *word, const char *choices, char *nearest, size_t size) {
    const size_t length = strlen(word);
    const size_t too_far = length <= 3 ? 2 : length / 3 + 2;
    size_t best = too_far;
    while (length <= LONGEST_WORD && *choices) {
        const size_t span = strcspn(choices, "|");
        size_t distance = span <= LONGEST_WORD ? edit_distance(word, length, choices, span) : best;
        if (length >= 3 && length < span && strncasecmp(word, choices, length) == 0) distance = 1;
        if (distance < best && distance < MAX(length, span)) {
            best = distance;
            snprintf(nearest, size, "%.*s", (int)span, choices);
        }
        choices += span + (choices[span] != 0);
    }
    return best < too_far;
}

const char *did_you_mean(Arena *arena, const char *word, const char *words) {
    char nearest[LONGEST_WORD + 1];
    if (!nearest_word(word, words, nearest, sizeof nearest)) return "";
    return text_format(arena, "; did you mean '%s'?", nearest);
}
