#include "dialect/json.h"

#include "base/bounds.h"
#include "base/text.h"

#include <errno.h>

static void release(void *json) { json_decref(json); }

/* Steps over a string, and returns its closing quote or the end of the text. */
static char *skip_string(char *at, bool relaxed) {
    for (at++; *at && *at != '"'; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (relaxed && *at > 0 && *at < ' ')
            *at = ' ';
    }
    return at;
}

/* Checks the limits before Jansson allocates anything, and mends what `relaxed` lets by. */
static void prepare(Arena *arena, Place from, char *text, bool relaxed) {
    int depth = 0, values = 0;
    for (char *at = text; *at; at++) {
        if (*at == '"' && !*(at = skip_string(at, relaxed))) return;
        if (relaxed && *at == ',' && strchr("]}", at[1 + strspn(at + 1, " \t\n")])) *at = ' ';
        const bool opens = *at == '{' || *at == '[', closes = *at == '}' || *at == ']';
        depth += opens - closes;
        values += 4 * opens + (*at == ','); /* an empty object costs as much as several numbers */
        if (depth > LIMIT_JSON_DEPTH || values > LIMIT_JSON_VALUES)
            reject(arena, SV_INPUT, "%s: the JSON is past the limit of %d levels or %d values",
                   from.source->name, LIMIT_JSON_DEPTH, LIMIT_JSON_VALUES);
        if (closes && depth <= 0) return;
    }
}

const json_t *parse_json(Arena *arena, Place from, bool relaxed, sv_status status) {
    void **owner = arena_defer(arena, release);
    Arena *scratch = arena_child(arena);
    char *text = text_copy(scratch, from.source->text + from.offset);
    prepare(arena, from, text, relaxed);
    const int length = (int)strlen(text);
    json_error_t error;
    errno = 0; /* Jansson reports a failed allocation as bad syntax, or not at all */
    *owner = json_loads(
        text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | (relaxed ? JSON_DISABLE_EOF_CHECK : 0),
        &error);
    if (errno == ENOMEM) reject(arena, SV_DEVICE, "out of memory");
    /* A cut word is only called invalid. A bracket that is refused at the very end is no cut. */
    const bool ends_in_word = error.position >= length && length && !strchr("}]", text[length - 1]);
    arena_free(scratch);
    if (*owner) return *owner;
    from.offset += CLAMP(error.position - 1, 0, length);
    const bool cut_off =
        json_error_code(&error) == json_error_premature_end_of_input || ends_in_word;
    reject_at(arena, status, from, "%s (%s)",
              cut_off ? "the JSON is cut off; save or export it again" : "this is not valid JSON",
              error.text);
}

const char *member_text(Arena *arena, const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    if (json_is_number(member)) return text_format(arena, "%.15g", json_number_value(member));
    if (json_is_boolean(member)) return json_is_true(member) ? "true" : "false";
    return json_string_value(member);
}
