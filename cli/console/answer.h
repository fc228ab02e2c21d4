/* Facts that the library gives as JSON, printed as they are or for people. */
#pragma once

#include "support/strings.h"

typedef void Describer(Buffer *text, const json_t *answer);

/* Prints the JSON, indented; or else what `describe` makes of it. Returns an exit code. */
int print_answer(const char *json, bool as_json, Describer *describe);

/* Members of an object. A missing one is "", 0 or false. */
const char *member_text(const json_t *object, const char *key);
long long member_integer(const json_t *object, const char *key);
bool member_is_true(const json_t *object, const char *key);
