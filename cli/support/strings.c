#include "support/strings.h"

#include "base/unicode.h"

const char *replace_all(Arena *arena, const char *text, const char *from, const char *to) {
    Builder result = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        append_bytes(arena, &result, text, (size_t)(found - text));
        append(arena, &result, to);
    }
    append(arena, &result, text);
    return result.at;
}

const char *with_backslashes(const char *text, const char *special) {
    Builder result = {0};
    for (; *text; text++)
        append_format(lasting, &result, strchr(special, *text) ? "\\%c" : "%c", *text);
    return built(&result);
}

/* JSON, XML or a terminal would object to these. */
static bool is_control(int32_t code) {
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
}

const char *printable(Arena *arena, const char *text) {
    Builder result = {0};
    for (const char *end = text + strlen(text); text < end;) {
        int32_t code = 0;
        const size_t length = utf8_read(text, end, &code);
        if (length && !is_control(code))
            append_bytes(arena, &result, text, length);
        else
            append(arena, &result, REPLACEMENT_CHARACTER);
        text += MAX(length, 1);
    }
    return built(&result);
}

int sorted_place(Strings sorted, const char *text) {
    int low = 0, high = sorted.count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (strcmp(sorted.at[middle], text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void replace_bytes(Builder *builder, const char *bytes, size_t size) {
    builder->count = 0;
    append_bytes(lasting, builder, bytes, size);
}

void replace_text(Builder *builder, const char *text) {
    replace_bytes(builder, text, strlen(text));
}
