#include "base/encoding.h"

#include "base/unicode.h"

static bool is_invisible(int32_t c) {
    return c == 0 || c == 0x1a || c == 0xad || (c >= 0x200b && c <= 0x200f) || c == 0x2060 ||
           c == 0xfeff;
}

static bool is_odd_space(int32_t c) {
    return c == '\f' || c == '\v' || c == 0xa0 || (c >= 0x2000 && c <= 0x200a) || c == 0x202f ||
           c == 0x3000;
}

/* Works in place, since nothing grows. */
static void make_plain(char *text, size_t size) {
    char *out = text;
    int32_t code = 0;
    for (const char *at = text, *end = text + size; at < end;) {
        const bool follows_return = code == '\r';
        /* UTF-16 can hold U+FFFF, which utf8_read() refuses. Its bytes are copied one by one. */
        size_t length = utf8_read(at, end, &code);
        if (!length) {
            length = 1;
            code = 0xfffd;
        }
        if (code == '\r' || is_odd_space(code)) {
            *out++ = code == '\r' ? '\n' : ' ';
        } else if (!is_invisible(code) && !(code == '\n' && follows_return)) {
            memmove(out, at, length);
            out += length;
        }
        at += length;
    }
    *out = 0;
}

static void blank(char *from, const char *to) {
    for (; from < to; from++)
        if (*from != '\n') *from = ' ';
}

/* A fence counts if it comes before all code and comments, so one inside a comment stays. */
static void blank_fence(char *text) {
    char *fence = strstr(text, "```");
    if (!fence || fence > text + strcspn(text, ";{/")) return;
    char *code = fence + strcspn(fence, "\n");
    blank(text, code);
    const char *comment_end = code; /* the next one, so that no stretch is searched twice */
    for (char *line = code; (line = strstr(line, "\n```")); line++) {
        if (comment_end <= line) comment_end = strstr(line, "*/");
        if (comment_end && strstr(line + 4, "```")) continue;
        *line = 0;
        return;
    }
}

char *decode_text(Arena *arena, const char *bytes, size_t size) {
    char *text = utf8_from_bytes(arena, bytes, &size);
    make_plain(text, size);
    blank_fence(text);
    return text;
}

char *decode_text_as_hashed(Arena *arena, const char *bytes, size_t size) {
    const char *paired = utf16_with_forced_pairs(arena, bytes, &size);
    return paired ? decode_text(arena, paired, size) : NULL;
}
