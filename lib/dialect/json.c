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

/* Gives every string and key double quotes, and blanks out comments, as far as the value goes. */
static char *requote(Arena *arena, const char *at) {
    Builder out = {0};
    append(arena, &out, "");
    for (int depth = 0; *at && (depth > 0 || !out.count);) {
        const char *end = at + 1;
        if (*at == '"' || *at == '\'') {
            while (*end && *end != *at) end += 1 + (*end == '\\' && end[1]);
            append_format(arena, &out, "\"%.*s%s", (int)(end - at - 1), at + 1, *end ? "\"" : "");
            end += *end != 0;
        } else if (starts_with(at, "//")) {
            end = at + strcspn(at, "\n");
            append_format(arena, &out, "%*s", (int)(end - at), "");
        } else {
            if (is_letter(*at)) end = at + name_length(at);
            const bool is_key = is_letter(*at) && end[strspn(end, " \t")] == ':';
            if (is_key) append(arena, &out, "\"");
            append_bytes(arena, &out, at, (size_t)(end - at));
            if (is_key) append(arena, &out, "\"");
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        }
        at = end;
    }
    return out.at;
}

const json_t *parse_json(Arena *arena, Place from, bool relaxed, sv_status status) {
    void **owner = arena_defer(arena, release);
    Arena *scratch = arena_child(arena);
    const char *written = from.source->text + from.offset;
    char *text = relaxed ? requote(scratch, written) : text_copy(scratch, written);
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
    from.offset += CLAMP(error.position - 1, 0, MIN(length, (int)strlen(written)));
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
