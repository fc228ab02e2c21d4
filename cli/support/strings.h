/* What the command needs of strings, beyond base/text.h. */
#pragma once

#include "base/text.h"
#include "support/memory.h"

static inline const char *plural(long long count) { return count == 1 ? "" : "s"; }
/* As word_in(), ignoring letter case. */
static inline bool is_one_of(const char *word, const char *words) {
    return word_index(word, words) >= 0;
}

const char *replace_all(Arena *arena, const char *text, const char *from, const char *to);
/* Puts one before each character that is in `special`. In `lasting`. */
const char *with_backslashes(const char *text, const char *special);
/* Bytes that are not UTF-8, and control characters bar tab and newline, become U+FFFD. */
const char *printable(Arena *arena, const char *text);
/* Where `text` is, or would go, among texts that sort_texts() has sorted. */
int sorted_place(Strings sorted, const char *text);

/* Gives a builder in `lasting` new content. Its memory is used again, so this may be repeated. */
void replace_bytes(Builder *builder, const char *bytes, size_t size);
void replace_text(Builder *builder, const char *text);
