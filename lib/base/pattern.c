#include "base/pattern.h"

#include "base/path.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_DIGITS = 18 };

/* The length of the number field at `at`, or 0 if none starts there. */
static size_t number_field(const char *at, int *digits) {
    if (*at == '#') {
        *digits = (int)strspn(at, "#");
        return (size_t)*digits;
    }
    const size_t width = *at == '%' ? strspn(at + 1, "0123456789") : 0;
    if (*at != '%' || at[1 + width] != 'd') return 0;
    *digits = width > 3 ? INT_MAX : MAX(1, (int)strtol(at + 1, NULL, 10));
    return width + 2;
}

Pattern pattern_parse(Arena *arena, const char *path) {
    if (strlen(path) >= PATH_MAX - MOST_DIGITS - 2)
        reject(arena, SV_USAGE, "the name %.40s... is too long", path);
    Builder parts[2] = {{0}};
    int digits = 0;
    const char *name = path_name(path);
    for (const char *at = path; *at;) {
        int width = 0;
        const size_t field = at >= name ? number_field(at, &width) : 0;
        if (field && digits)
            reject(arena, SV_USAGE, "%s has two places for a frame number; keep one", path);
        if (width > MOST_DIGITS)
            reject(arena, SV_USAGE, "%s asks for more than %d digits", path, MOST_DIGITS);
        if (field)
            digits = width;
        else
            append_bytes(arena, &parts[digits > 0], at, 1);
        at += field ? field : starts_with(at, "%%") ? 2 : 1;
    }
    return (Pattern){built(&parts[0]), built(&parts[1]), digits};
}

void pattern_expand(const Pattern *pattern, int64_t number, char path[PATH_MAX]) {
    if (pattern->digits)
        snprintf(path, PATH_MAX, "%s%0*" PRId64 "%s", pattern->before, pattern->digits, number,
                 pattern->after);
    else
        snprintf(path, PATH_MAX, "%s", pattern->before);
}

int64_t pattern_match(const Pattern *pattern, const char *path) {
    if (!pattern->digits || !starts_with(path, pattern->before)) return -1;
    const char *digits = path + strlen(pattern->before);
    const size_t rest = strlen(digits), after = strlen(pattern->after);
    if (rest <= after || rest - after > MOST_DIGITS) return -1;
    int64_t number = 0;
    for (size_t i = 0; i < rest - after; i++) {
        if (!is_digit(digits[i])) return -1;
        number = number * 10 + (digits[i] - '0');
    }
    char expanded[PATH_MAX];
    pattern_expand(pattern, number, expanded);
    return same(expanded, path) ? number : -1;
}
