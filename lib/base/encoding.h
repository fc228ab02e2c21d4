/* Text as people save it, made plain. */
#pragma once

#include "base/arena.h"

/* Turns UTF-8, UTF-16 or Windows-1252 into UTF-8 with LF line ends. Drops byte-order marks and
 * zero-width characters, makes every kind of space a plain one, and blanks out a Markdown fence
 * and all that lies outside it. Lines keep their numbers. */
char *decode_text(Arena *arena, const char *bytes, size_t size);
/* What a job's hash covers, where that is not decode_text()'s result; or else NULL. */
char *decode_text_as_hashed(Arena *arena, const char *bytes, size_t size);
