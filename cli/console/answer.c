#include "console/answer.h"

#include "console/console.h"

int print_answer(const char *json, bool as_json, Describer *describe) {
    json_error_t problem;
    json_t *answer = json_loads(json, 0, &problem);
    if (!answer) return say_error(SV_DEVICE, "cannot read the library's answer: %s", problem.text);
    Buffer text = {0};
    if (as_json)
        append_json(&text, json_incref(answer), JSON_INDENT(2));
    else
        describe(&text, answer);
    json_decref(answer);
    return print_buffer(&text);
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
