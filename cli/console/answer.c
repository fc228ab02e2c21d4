#include "console/answer.h"

#include "console/console.h"

int print_answer(const char *json, bool as_json, Describer *describe) {
    json_error_t problem;
    json_t *answer = json_loads(json, 0, &problem);
    if (!answer) return say_error(SV_DEVICE, "cannot read the library's answer: %s", problem.text);
    Builder text = {0};
    if (as_json)
        append_json(lasting, &text, json_incref(answer), JSON_INDENT(2));
    else
        describe(&text, answer);
    json_decref(answer);
    return print_text(built(&text));
}
