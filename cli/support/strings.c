#include "support/strings.h"

#include <math.h>
#include <shadervid.h>
#include <stdio.h>
#include <strings.h>

void out_of_memory(void) {
    fputs("shadervid: error: out of memory\n", stderr);
    exit(SV_DEVICE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) out_of_memory();
    return memory;
}

void *grow(void *array, size_t count, size_t size) {
    const bool is_full = (count & (count - 1)) == 0; /* the room is a power of two */
    if (array && !is_full) return array;
    void *larger = reallocarray(array, count ? 2 * count : 1, size);
    if (!larger) out_of_memory();
    return larger;
}

bool is_one_of(const char *word, const char *words) {
    for (const char *at = words; *at;) {
        const size_t length = strcspn(at, "|");
        if (strlen(word) == length && strncasecmp(word, at, length) == 0) return true;
        at += length + (at[length] == '|');
    }
    return false;
}

bool read_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

char *copy(const char *text) {
    char *twin = strdup(text);
    if (!twin) out_of_memory();
    return twin;
}

char *format_v(const char *pattern, va_list args) {
    char *text = NULL;
    if (vasprintf(&text, pattern, args) < 0) out_of_memory();
    return text;
}

char *format(const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    char *text = format_v(pattern, args);
    va_end(args);
    return text;
}

char *replace_all(const char *text, const char *from, const char *to) {
    Buffer result = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        append_bytes(&result, text, (size_t)(found - text));
        append(&result, to);
    }
    append(&result, text);
    return result.at;
}

/* The length of the character at `at`, or 0 if JSON, XML or a terminal would object to it. */
static size_t printable_length(const unsigned char *at) {
    if (*at < 0x80) return (*at >= ' ' && *at != 0x7f) || *at == '\n' || *at == '\t';
    if (*at < 0xc2 || *at > 0xf4) return 0;
    static const unsigned least[] = {0, 0, 0xa0, 0x800, 0x10000};
    const size_t length = *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    unsigned code = *at & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return code < least[length] || code > 0x10ffff || reserved ? 0 : length;
}

char *printable(const char *text) {
    Buffer result = {0};
    append(&result, "");
    while (*text) {
        const size_t length = printable_length((const unsigned char *)text);
        if (length)
            append_bytes(&result, text, length);
        else
            append(&result, "\xef\xbf\xbd");
        text += length ? length : 1;
    }
    return result.at;
}

json_t *json_text(const char *text) {
    if (!text) return json_null();
    char *clean = printable(text);
    json_t *value = json_string(clean);
    free(clean);
    if (!value) out_of_memory();
    return value;
}

void append_bytes(Buffer *buffer, const void *bytes, size_t size) {
    if (!buffer->at || buffer->size + size >= buffer->room) {
        buffer->room = 2 * (buffer->size + size) + 1;
        char *larger = realloc(buffer->at, buffer->room);
        if (!larger) out_of_memory();
        buffer->at = larger;
    }
    if (size) memcpy(buffer->at + buffer->size, bytes, size);
    buffer->size += size;
    buffer->at[buffer->size] = 0;
}

void append(Buffer *buffer, const char *text) { append_bytes(buffer, text, strlen(text)); }

void append_format(Buffer *buffer, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    char *text = format_v(pattern, args);
    va_end(args);
    append(buffer, text);
    free(text);
}

void append_json(Buffer *buffer, json_t *value, size_t flags) {
    char *text = json_dumps(value, flags | JSON_REAL_PRECISION(9));
    if (!text) out_of_memory();
    append_format(buffer, "%s\n", text);
    free(text);
    json_decref(value);
}

void buffer_free(Buffer *buffer) {
    free(buffer->at);
    *buffer = (Buffer){0};
}

void strings_add(Strings *strings, const char *text) {
    strings->at = grow(strings->at, strings->count, sizeof *strings->at);
    strings->at[strings->count++] = copy(text);
}

bool strings_have(const Strings *strings, const char *text) {
    for (size_t i = 0; i < strings->count; i++)
        if (same(strings->at[i], text)) return true;
    return false;
}

Strings strings_split(const char *text, char separator) {
    Strings parts = {0};
    char *whole = copy(text), *rest = whole;
    const char separators[] = {separator, 0};
    while (rest) strings_add(&parts, strsep(&rest, separators));
    free(whole);
    return parts;
}

void strings_free(Strings *strings) {
    for (size_t i = 0; i < strings->count; i++) free(strings->at[i]);
    free(strings->at);
    *strings = (Strings){0};
}

json_t *json_texts(const Strings *strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++)
        if (json_array_append_new(array, json_text(strings->at[i]))) out_of_memory();
    return array;
}
