/* A job's hash covers the text that comes out of here, so the same bytes must give the same text
 * in every release and on every machine. That rules out detectors which guess from statistics. */
#include "base/unicode.h"

#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <libavutil/avstring.h>

size_t utf8_read(const char *at, const char *end, int32_t *code) {
    const uint8_t *next = (const uint8_t *)at;
    if (av_utf8_decode(code, &next, (const uint8_t *)end, 0) < 0) return 0;
    return (size_t)((const char *)next - at);
}

static void close_converter(void *converter) { iconv_close(converter); }

static iconv_t open_converter(Arena *arena, const char *charset) {
    void **owner = arena_defer(arena, close_converter);
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        reject(arena, SV_INPUT, "this system cannot convert %s text: %s; save the file as UTF-8",
               charset, strerror(errno));
    return *owner = converter;
}

/* `size` is a multiple of `unit`, the bytes to step over where no character starts. */
static void append_converted(Arena *arena, Builder *text, iconv_t converter, const char *bytes,
                             size_t size, size_t unit) {
    char *at = NULL;
    memcpy(&at, &bytes, sizeof at); /* iconv() only reads, but its type lacks the const */
    while (size) {
        char chunk[4096], *end = chunk;
        size_t room = sizeof chunk;
        const bool is_stuck =
            iconv(converter, &at, &size, &end, &room) == (size_t)-1 && errno != E2BIG;
        append_bytes(arena, text, chunk, (size_t)(end - chunk));
        if (!is_stuck) continue;
        append(arena, text, REPLACEMENT_CHARACTER);
        at += unit;
        size -= unit;
    }
}

const char *utf8_of(Arena *arena, int32_t code) {
    const char bytes[] = {(char)code, (char)(code >> 8), (char)(code >> 16), 0};
    Builder text = {0};
    append_converted(arena, &text, open_converter(arena, "UTF-32LE"), bytes, 4, 4);
    return built(&text);
}

/* Without a mark, UTF-16 shows by the zero bytes of its first two ASCII characters. */
static const char *utf16_charset(const char *b, size_t size) {
    if (size < 4) return NULL;
    if (starts_with(b, "\xff\xfe") || (b[0] && !b[1] && b[2] && !b[3])) return "UTF-16LE";
    if (starts_with(b, "\xfe\xff") || (!b[0] && b[1] && !b[2] && b[3])) return "UTF-16BE";
    return NULL;
}

static void append_utf16(Arena *arena, Builder *text, const char *charset, const char *bytes,
                         size_t size) {
    iconv_t converter = open_converter(arena, charset);
    append_converted(arena, text, converter, bytes, size - size % 2, 2);
    /* A tool that knows no UTF-16 may have ended the file with a one-byte newline. */
    if (size % 2) append_converted(arena, text, converter, (char[]){bytes[size - 1], 0}, 2, 2);
}

/* Pasting leaves both encodings in one file, so each stray byte is converted by itself. */
static void append_mixture(Arena *arena, Builder *text, const char *at, const char *end) {
    iconv_t windows = NULL;
    while (at < end) {
        const char *start = at;
        int32_t code = 0;
        for (size_t length; (length = utf8_read(at, end, &code));) at += length;
        append_bytes(arena, text, start, (size_t)(at - start));
        if (at == end) break;
        if (!windows) windows = open_converter(arena, "WINDOWS-1252");
        append_converted(arena, text, windows, at++, 1, 1);
    }
}

char *utf8_from_bytes(Arena *arena, const char *bytes, size_t *size) {
    const char *wide = utf16_charset(bytes, *size);
    const size_t likely_size = (wide ? *size / 2 : *size) + 1;
    Builder text = {.at = arena_alloc(arena, likely_size), .capacity = (int)likely_size};
    if (wide)
        append_utf16(arena, &text, wide, bytes, *size);
    else
        append_mixture(arena, &text, bytes, bytes + *size);
    *size = (size_t)text.count;
    return text.at;
}

char *utf16_with_forced_pairs(Arena *arena, const char *bytes, size_t *size) {
    const char *charset = utf16_charset(bytes, *size);
    if (!charset) return NULL;
    const size_t high = same(charset, "UTF-16LE"), even_size = *size + *size % 2;
    char *copy = NULL;
    for (size_t at = 0; at + 2 < even_size; at += 2) {
        if ((bytes[at + high] & 0xfc) != 0xd8) continue;
        at += 2;
        if (at + high < *size && (bytes[at + high] & 0xfc) == 0xdc) continue;
        if (!copy) copy = memcpy(arena_alloc(arena, even_size + 1), bytes, *size);
        copy[at + high] = (char)(0xdc | (copy[at + high] & 3));
    }
    if (copy) *size = even_size;
    return copy;
}
