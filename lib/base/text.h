/* Strings in an arena, and word lists. A word list is one string with '|' between its words. */
#pragma once

#include "base/arena.h"

char *text_copy(Arena *arena, const char *text);
char *text_slice(Arena *arena, const char *text, size_t length);
PRINTF(2) char *text_format(Arena *arena, const char *format, ...);
VPRINTF(2) char *text_format_v(Arena *arena, const char *format, va_list args);
char *text_trim(Arena *arena, const char *text);
/* Splits at `separator`, except where a backslash stands before it. */
Strings text_split(Arena *arena, const char *text, char separator);
char *text_join(Arena *arena, Strings parts, const char *separator);
/* How many letters, digits and underscores the text starts with. */
size_t name_length(const char *text);
bool strings_have(Strings strings, const char *text);
/* In the order of strcmp(). */
void sort_texts(Strings texts);

typedef struct {
    char text[32];
} ShortText;
/* "512 bytes", "48.2 kB", "7.91 MB": in powers of 1000, and never rounded up past the truth. */
ShortText bytes_in_prose(int64_t bytes);

/* These are false if the text does not fit. A real number must be finite. */
bool parse_real(const char *text, double *value);
bool parse_yes_no(const char *text, bool *value);

/* A string that grows. `at` is NULL until something is added, and terminated from then on. */
typedef LIST(char) Builder;
void append_bytes(Arena *arena, Builder *builder, const char *bytes, size_t size);
void append(Arena *arena, Builder *builder, const char *text);
PRINTF(3) void append_format(Arena *arena, Builder *builder, const char *format, ...);
const char *built(const Builder *builder);

bool word_in(const char *word, const char *words);
/* The word's place in the list, ignoring letter case, or -1. */
int word_index(const char *word, const char *words);
const char *word_at(Arena *arena, const char *words, int index);
/* "a|b|c" as "a, b or c". */
const char *words_in_prose(Arena *arena, const char *words);
/* As sv_suggest(). */
bool nearest_word(const char *word, const char *choices, char *nearest, size_t size);
/* "; did you mean 'x'?", or "" if no word of the list is close. */
const char *did_you_mean(Arena *arena, const char *word, const char *words);
