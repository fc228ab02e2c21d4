#include "support/json.h"

json_t *json_text(const char *text) {
    if (!text) return json_null();
    Arena scratch = {0};
    json_t *value = json_string(printable(&scratch, text));
    arena_free(&scratch);
    if (!value) out_of_memory();
    return value;
}

json_t *json_texts(Strings strings) {
    json_t *array = json_array();
    EACH (text, strings)
        if (json_array_append_new(array, json_text(*text))) out_of_memory();
    return array;
}

json_t *json_number(const char *text) {
    double value = 0;
    return text && parse_real(text, &value) ? json_real(value) : json_null();
}

void append_json(Arena *arena, Builder *text, json_t *value, size_t flags) {
    char *dumped = json_dumps(value, flags | JSON_REAL_PRECISION(9));
    if (!dumped) out_of_memory();
    append(arena, text, dumped);
    append(arena, text, "\n");
    free(dumped);
    json_decref(value);
}

const char *member_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long member_integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

bool member_is_true(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}
