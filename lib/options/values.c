#include "options/values.h"

#include "base/bounds.h"
#include "base/text.h"

#include <math.h>
#include <time.h>

/* Digits at the cursor, as a number below 10^15. */
static bool take_digits(const char **at, int64_t *value) {
    const char *start = *at;
    for (*value = 0; is_digit(**at); ++*at) {
        if (*value >= 100000000000000) return false;
        *value = *value * 10 + (**at - '0');
    }
    return *at > start;
}

static bool take(const char **at, const char *word) {
    if (strncasecmp(*at, word, strlen(word)) != 0) return false;
    *at += strlen(word);
    return true;
}

/* 12, 1.5, .5 or 3/2, exactly. Decimals past the twelfth are dropped. */
static bool take_fraction(const char **at, Rational *value) {
    int64_t integer = 0, decimals = 0, scale = 1;
    if (!(**at == '.' && is_digit((*at)[1])) && !take_digits(at, &integer)) return false;
    if (take(at, "."))
        for (; is_digit(**at); ++*at)
            if (scale < 1000000000000) {
                decimals = decimals * 10 + (**at - '0');
                scale *= 10;
            }
    *value = ratio_add(whole(integer), ratio(decimals, scale));
    if (!take(at, "/")) return true;
    if (!take_digits(at, &scale) || !scale) return false;
    *value = ratio_div(*value, whole(scale));
    return true;
}

bool parse_integer(const char *text, int64_t *value) {
    const bool negative = take(&text, "-");
    if (!take_digits(&text, value) || *text) return false;
    if (negative) *value = -*value;
    return true;
}

bool parse_fraction(const char *text, Rational *value) {
    return take_fraction(&text, value) && !*text;
}

bool parse_time(const char *text, Rational *seconds) {
    const Rational pi = {245850922, 78256779}; /* the same double as pi itself */
    const bool negative = take(&text, "-");
    Rational value = whole(1), part;
    if (!same_caseless(text, "pi") && !take_fraction(&text, &value)) return false;
    int colons = 0;
    for (; colons < 2 && value.den == 1 && take(&text, ":"); colons++) {
        if (!take_fraction(&text, &part) || ratio_floor(part) >= 60) return false;
        value = ratio_add(ratio_mul(value, whole(60)), part);
    }
    if (!colons && take(&text, "ms"))
        value = ratio_div(value, whole(1000));
    else if (!colons && take(&text, "pi"))
        value = ratio_mul(value, pi);
    else
        take(&text, "s");
    *seconds = (Rational){negative ? -value.num : value.num, value.den};
    return !*text && ratio_ceil(value) <= LIMIT_SECONDS;
}

bool parse_rate(const char *text, Rational *rate) {
    const bool decimal = strchr(text, '.') != NULL;
    if (!parse_fraction(text, rate)) return false;
    static const int television[] = {24, 30, 48, 60, 120};
    for (int i = 0; decimal && i < COUNT(television); i++) {
        const Rational exact = ratio((int64_t)television[i] * 1000, 1001);
        if (fabs(ratio_value(*rate) - ratio_value(exact)) < 0.005) *rate = exact;
    }
    const double value = ratio_value(*rate);
    return value >= 0.001 && value <= 1000 && rate->num <= INT32_MAX && rate->den <= INT32_MAX;
}

bool parse_grid(const char *text, Size *grid) {
    int64_t width = 0, height = 0;
    if (!take_digits(&text, &width)) return false;
    height = width;
    if ((take(&text, "x") || take(&text, "\xc3\x97")) && !take_digits(&text, &height)) return false;
    if (*text || !width || !height || width > INT32_MAX || height > INT32_MAX) return false;
    *grid = (Size){(int)width, (int)height};
    return true;
}

bool parse_size(const char *text, Size *size) {
    static const Size named[] = {{640, 360},   {854, 480},   {1280, 720},  {1920, 1080},
                                 {2560, 1440}, {3840, 2160}, {3840, 2160}, {7680, 4320}};
    const int index = word_index(text, "360p|480p|720p|1080p|1440p|2160p|4k|8k");
    if (index < 0) return parse_grid(text, size);
    *size = named[index];
    return true;
}

bool parse_bitrate(const char *text, int64_t *bits) {
    Rational value;
    if (!take_fraction(&text, &value)) return false;
    const int unit = take(&text, "k") ? 1000 : take(&text, "m") ? 1000000 : 1;
    *bits = ratio_floor(ratio_mul(value, whole(unit)));
    return !*text && *bits >= 1000 && *bits <= 10000000000;
}

bool parse_bytes(const char *text, int64_t *bytes) {
    Rational value;
    if (!take_fraction(&text, &value)) return false;
    take(&text, " ");
    const int power = take(&text, "k") ? 1 : take(&text, "m") ? 2 : take(&text, "g") ? 3 : 0;
    const int base = power && take(&text, "i") ? 1024 : 1000;
    take(&text, "b");
    for (int i = 0; i < power; i++) value = ratio_mul(value, whole(base));
    *bytes = ratio_floor(value);
    return !*text && *bytes > 0 && (power || value.den == 1);
}

bool parse_date(const char *text, int64_t *seconds) {
    struct tm date = {0};
    if (same_caseless(text, "now")) {
        const time_t now = time(NULL);
        localtime_r(&now, &date);
    } else {
        text = strptime(text, "%Y-%m-%d", &date);
        if (text && (take(&text, "T") || take(&text, " "))) text = strptime(text, "%H:%M", &date);
        if (text && take(&text, ":")) text = strptime(text, "%S", &date);
        if (!text || (*text && !same_caseless(text, "Z"))) return false;
    }
    const int day = date.tm_mday;
    *seconds = timegm(&date);
    return date.tm_mday == day; /* timegm() turns 31 February into March */
}

static bool parse_colour(Arena *arena, const char *hex, Numbers *numbers) {
    const size_t digits = strlen(hex);
    if (strspn(hex, "0123456789abcdefABCDEF") != digits) return false;
    if (digits != 3 && digits != 6 && digits != 8) return false;
    const size_t width = digits == 3 ? 1 : 2;
    for (size_t i = 0; i < digits; i += width) {
        const char pair[] = {hex[i], hex[i + width - 1], 0};
        PUSH(arena, *numbers, (double)strtol(pair, NULL, 16) / 255);
    }
    return true;
}

bool parse_numbers(Arena *arena, const char *text, Numbers *numbers) {
    const Strings parts = text_split(arena, text, ',');
    EACH (part, parts) {
        const char *word = text_trim(arena, *part);
        double number = 0;
        bool truth = false;
        if (*word == '#') {
            if (!parse_colour(arena, word + 1, numbers)) return false;
        } else if (parse_real(word, &number)) {
            PUSH(arena, *numbers, number);
        } else if (parse_yes_no(word, &truth)) {
            PUSH(arena, *numbers, truth);
        } else {
            return false;
        }
    }
    return true;
}
