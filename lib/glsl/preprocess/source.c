#include "glsl/preprocess/source.h"

#include "base/path.h"
#include "base/text.h"

enum { BLOCK = 256 };

/* Without these, finding the lines of a file of pragmas would take quadratic time. */
static const int *count_breaks(Arena *arena, const char *text) {
    const size_t blocks = strlen(text) / BLOCK;
    int *breaks = NEW_ARRAY(arena, int, blocks + 1), count = 0;
    for (size_t i = 0; i < blocks * BLOCK; i++) breaks[i / BLOCK + 1] = count += text[i] == '\n';
    return breaks;
}

const Source *source_new(Arena *arena, const char *name, const char *folder, const char *text) {
    Source *source = NEW(arena, Source);
    *source =
        (Source){.name = name, .folder = folder, .text = text, .breaks = count_breaks(arena, text)};
    return source;
}

bool source_is_named(const Source *source, const char *name) {
    if (source->host) return false;
    if (*name == '/' && paths_are_one_file(name, source->name)) return true;
    while (starts_with(name, "./")) name += 2;
    const char *own = source->name, *file = path_name(own), *tab = strrchr(file, '(');
    const size_t length = strlen(name), whole = strlen(own);
    const char *end = own + whole - MIN(length, whole);
    if (same(end, name) && (end == own || end[-1] == '/')) return true;
    if (tab && own[whole - 1] == ')')
        return strlen(tab) == length + 2 && strncasecmp(tab + 1, name, length) == 0;
    return starts_with(file, name) && file + length == strrchr(file, '.');
}

static bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

static const char *line_start(Place place) {
    const char *text = place.source->text, *at = text + place.offset;
    while (at > text && at[-1] != '\n') at--;
    return at;
}

int place_line(Place place) {
    const int *breaks = place.source->breaks, block = breaks ? place.offset / BLOCK : 0;
    int line = 1 + (breaks ? breaks[block] : 0);
    for (int i = block * BLOCK; i < place.offset; i++) line += place.source->text[i] == '\n';
    return line;
}

int place_column(Place place) {
    int column = 1;
    for (const char *at = line_start(place); at < place.source->text + place.offset; at++)
        column += starts_character(*at);
    return column;
}

const char *place_name(Arena *arena, Place place) {
    return text_format(arena, "%s:%d:%d", place.source->name, place_line(place),
                       place_column(place));
}

/* Golfed shaders are one long line, so only what is near the place is shown. */
const char *place_excerpt(Arena *arena, Place place) {
    enum { REACH = 70 };
    const char *at = place.source->text + place.offset;
    const char *from = line_start(place), *to = at + MIN(strcspn(at, "\n"), REACH);
    if (at - from > REACH) from = at - REACH;
    while (from < at && !starts_character(*from)) from++;
    while (!starts_character(*to)) to++;
    Builder out = {0};
    append(arena, &out, "\n    ");
    for (const char *c = from; c < to; c++)
        append_bytes(arena, &out, *c >= 0 && *c < ' ' ? " " : c, 1);
    append(arena, &out, "\n    ");
    for (const char *c = from; c < at; c++)
        if (starts_character(*c)) append(arena, &out, " ");
    append(arena, &out, "^");
    return out.at;
}

const char *error_at(Arena *arena, Place place, const char *message) {
    Builder out = {0};
    append_format(arena, &out, "%s: error: %s%s", place_name(arena, place), message,
                  place_excerpt(arena, place));
    Place from = place.source->included_at;
    for (int shown = 0; from.source && shown < 8; from = from.source->included_at, shown++)
        append_format(arena, &out, "\n%s: note: included from here", place_name(arena, from));
    return out.at;
}

void reject_at(Arena *arena, sv_status status, Place place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = text_format_v(arena, format, args);
    va_end(args);
    reject(arena, status, "%s", error_at(arena, place, message));
}

void warn_at(Arena *arena, Place place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = text_format_v(arena, format, args), *blamed = arena->log->blamed;
    va_end(args);
    log_blame(arena->log, place_name(arena, place));
    warn(arena->log, SV_SHADER, "%s", message);
    log_blame(arena->log, blamed);
}
