/* Memory, strings and lists. When memory runs out the command says so and ends with SV_DEVICE. */
#pragma once

#include <jansson.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#define PRINTF_V(position) __attribute__((format(printf, position, 0)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

_Noreturn void out_of_memory(void);
/* The memory is zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
/* Makes room for one more item in an array that holds `count`, and that only grow() has sized. */
void *grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

static inline bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}
static inline const char *plural(long long count) { return count == 1 ? "" : "s"; }
/* Whether `word` is one of `words`, which have '|' between them. Letter case is ignored. */
bool is_one_of(const char *word, const char *words);
/* Whether the whole of `text` is a finite number. */
bool read_number(const char *text, double *number);

/* The caller frees what these return. */
char *copy(const char *text);
char *format(const char *pattern, ...) PRINTF(1);
char *format_v(const char *pattern, va_list args) PRINTF_V(1);
char *replace_all(const char *text, const char *from, const char *to);
/* Bytes that are not UTF-8, and control characters bar tab and newline, become U+FFFD. */
char *printable(const char *text);

/* A JSON string of any bytes, or a JSON null for NULL. */
json_t *json_text(const char *text);

/* Bytes that grow. Once anything has been appended, a zero follows them. */
typedef struct {
    char *at;
    size_t size, room;
} Buffer;

void append_bytes(Buffer *buffer, const void *bytes, size_t size);
void append(Buffer *buffer, const char *text);
void append_format(Buffer *buffer, const char *pattern, ...) PRINTF(2);
/* Appends JSON and a newline, and releases `value`. */
void append_json(Buffer *buffer, json_t *value, size_t flags);
void buffer_free(Buffer *buffer);

/* A list that owns its strings. */
typedef struct {
    char **at;
    size_t count;
} Strings;

void strings_add(Strings *strings, const char *text);
bool strings_have(const Strings *strings, const char *text);
Strings strings_split(const char *text, char separator);
void strings_free(Strings *strings);
json_t *json_texts(const Strings *strings);
