#include "base/encoding.h"

#include <libavutil/avstring.h>

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

typedef struct {
    const uint8_t *at, *end;
    Encoding encoding;
} Reader;

/* Without a mark, UTF-16 shows by the zero bytes of its first two ASCII characters. */
static Encoding encoding_of(const uint8_t *b, size_t size) {
    if (size < 4) return UTF8;
    if ((b[0] == 0xff && b[1] == 0xfe) || (b[0] && !b[1] && b[2] && !b[3])) return UTF16_LITTLE;
    if ((b[0] == 0xfe && b[1] == 0xff) || (!b[0] && b[1] && !b[2] && b[3])) return UTF16_BIG;
    return UTF8;
}

static uint32_t read_unit(Reader *reader) {
    const uint32_t first = *reader->at++, second = reader->at < reader->end ? *reader->at++ : 0;
    return reader->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t read_utf16(Reader *reader) {
    const uint32_t unit = read_unit(reader);
    if (unit < 0xd800 || unit > 0xdfff) return unit;
    if (unit > 0xdbff || reader->at == reader->end) return 0xfffd;
    return 0x10000 + ((unit & 0x3ff) << 10) + (read_unit(reader) & 0x3ff);
}

/* A byte that is not UTF-8 is taken as Windows-1252. */
static uint32_t read_utf8(Reader *reader) {
    static const uint16_t windows[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    const uint8_t *const start = reader->at;
    if (*start < 0x80) return *reader->at++;
    int32_t code = 0;
    if (av_utf8_decode(&code, &reader->at, reader->end, 0) >= 0) return (uint32_t)code;
    reader->at = start + 1;
    return *start < 0xa0 ? windows[*start - 0x80] : *start;
}

static char *write_utf8(char *out, uint32_t code) {
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead[more] | code >> (6 * more));
    for (int i = more - 1; i >= 0; i--) *out++ = (char)(0x80 | ((code >> (6 * i)) & 0x3f));
    return out;
}

static bool is_invisible(uint32_t c) {
    return c == 0 || c == 0x1a || c == 0xad || (c >= 0x200b && c <= 0x200f) || c == 0x2060 ||
           c == 0xfeff;
}

static bool is_odd_space(uint32_t c) {
    return c == '\f' || c == '\v' || c == 0xa0 || (c >= 0x2000 && c <= 0x200a) || c == 0x202f ||
           c == 0x3000;
}

/* Counts the bytes of the plain text, and writes them if `out` is given. */
static size_t transcode(Reader reader, char *out) {
    size_t size = 0;
    for (uint32_t code = 0; reader.at < reader.end;) {
        const uint32_t previous = code;
        code = reader.encoding == UTF8 ? read_utf8(&reader) : read_utf16(&reader);
        if (is_invisible(code) || (code == '\n' && previous == '\r')) continue;
        char scratch[4];
        char *at = out ? out + size : scratch;
        size += (size_t)(write_utf8(at, code == '\r'         ? '\n'
                                        : is_odd_space(code) ? ' '
                                                             : code) -
                         at);
    }
    return size;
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
    for (char *line = code; (line = strstr(line, "\n```")); line++)
        if (!strstr(line + 4, "```") || !strstr(line, "*/")) {
            *line = 0;
            return;
        }
}

char *decode_text(Arena *arena, const char *bytes, size_t size) {
    const uint8_t *start = (const uint8_t *)bytes;
    const Reader reader = {start, start + size, encoding_of(start, size)};
    char *text = arena_alloc(arena, transcode(reader, NULL) + 1);
    transcode(reader, text);
    blank_fence(text);
    return text;
}
