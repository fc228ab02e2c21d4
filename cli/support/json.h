/* JSON to and from the command's strings. */
#pragma once

#include "support/strings.h"

#include <jansson.h>

/* A JSON string of any bytes, or a JSON null for NULL. */
json_t *json_text(const char *text);
json_t *json_texts(Strings strings);
/* A JSON null for NULL, and for text that is no finite number. */
json_t *json_number(const char *text);
/* Appends JSON and a newline, and releases `value`. */
void append_json(Arena *arena, Builder *text, json_t *value, size_t flags);

/* Members of an object. A missing one is "", 0 or false. */
const char *member_text(const json_t *object, const char *key);
long long member_integer(const json_t *object, const char *key);
bool member_is_true(const json_t *object, const char *key);
