/* Bytes to characters. libavutil reads UTF-8, and iconv converts everything else. */
#pragma once

#include "base/arena.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* The length of the UTF-8 character at `at`, whose code goes to `code`. 0 if none starts there. */
size_t utf8_read(const char *at, const char *end, int32_t *code);
const char *utf8_of(Arena *arena, int32_t code);

/* UTF-8, UTF-16, Windows-1252, or a mixture of the first and last, as UTF-8. What stands for no
 * character becomes U+FFFD. The result is terminated, but may hold zeros too: `size` is updated. */
char *utf8_from_bytes(Arena *arena, const char *bytes, size_t *size);

/* UTF-16 as release 1.0.0 read it, where a high surrogate took any unit after it for its other
 * half. NULL if that makes no difference. `size` is updated. */
char *utf16_with_forced_pairs(Arena *arena, const char *bytes, size_t *size);
