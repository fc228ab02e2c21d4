/* Facts that the library gives as JSON, printed as they are or for people. */
#pragma once

#include "support/json.h"

/* Appends in `lasting`. */
typedef void Describer(Builder *text, const json_t *answer);

/* Prints the JSON, indented; or else what `describe` makes of it. Returns an exit code. */
int print_answer(const char *json, bool as_json, Describer *describe);
