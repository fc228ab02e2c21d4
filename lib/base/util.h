/* Small things that every folder uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#define VPRINTF(at) __attribute__((format(printf, at, 0)))

/* For a loop over pixels: compiles it for wider vectors too, and takes the best when the program
 * loads. That is too early for ThreadSanitizer. */
#if defined __x86_64__ && defined __GLIBC__ && !defined __clang__ && !defined __SANITIZE_THREAD__
#define FOR_EACH_CPU __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FOR_EACH_CPU
#endif

/* False if either is NULL. */
static inline bool same(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }
static inline bool same_caseless(const char *a, const char *b) {
    return a && b && strcasecmp(a, b) == 0;
}
static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static inline uint64_t hash_text(const char *text, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
    return hash;
}
