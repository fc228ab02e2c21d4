/* JSON through Jansson, within the limits, freed with the arena. */
#pragma once

#include "glsl/preprocess/source.h"

#include <jansson.h>

/* Parses the value that starts at `from`, and rejects with `status` if it is not valid.
 * `relaxed` lets by what hand-written headers hold: text after the value, line breaks in strings,
 * a comma before a closing bracket, line comments, single quotes and keys with none. */
const json_t *parse_json(Arena *arena, Place from, bool relaxed, sv_status status);
/* A member as text, whether it was written as a string, a number or a boolean. NULL if absent. */
const char *member_text(Arena *arena, const json_t *object, const char *key);
