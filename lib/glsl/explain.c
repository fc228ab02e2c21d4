/* Maps the driver's errors back to the user's files. */
#include "base/text.h"
#include "glsl/glsl.h"
#include "glsl/syntax/tree.h"

typedef struct {
    int line, column;
    const char *message;
} Complaint;

static int take_number(const char **at) {
    char *end = NULL;
    const long number = strtol(*at, &end, 10);
    *at = end;
    return (int)CLAMP(number, 0, INT32_MAX / 2);
}

/* Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", and others
 * "ERROR: 0:12: ...". */
static bool read_complaint(const char *at, Complaint *complaint) {
    *complaint = (Complaint){.message = at};
    if (!strcasestr(at, "error")) return false;
    if (starts_with(at, "ERROR: ")) at += 7;
    if (at[0] == '0' && (at[1] == ':' || at[1] == '(')) {
        at += 2;
        complaint->line = take_number(&at);
        if (*at == '(') {
            at++;
            complaint->column = take_number(&at);
        }
        at += strspn(at, "): ");
    }
    if (starts_with(at, "warning")) return false;
    if (starts_with(at, "error") && strchr(at, ':')) at = strchr(at, ':') + 1;
    complaint->message = at + strspn(at, " ");
    return true;
}

/* For a driver that gives no column: where on the line the name stands that its message quotes. */
static int column_of_quoted(const GlslText *text, int line, const char *message) {
    const char *quote = strpbrk(message, "\"'");
    if (!quote) return 0;
    const char *name = quote + 1, *start = text->text;
    const size_t length = strcspn(name, "\"'");
    for (int i = 1; start && i < line; i++) {
        start = strchr(start, '\n');
        if (start) start++;
    }
    if (!start || !length) return 0;
    /* A column counts all of a line's indentation as one space. */
    start += MAX(strspn(start, " "), 1) - 1;
    EACH (mark, text->marks) {
        if (mark->line != line) continue;
        const char *at = start + mark->column - 1;
        if (!strncmp(at, name, length) && !name_length(at + length)) return mark->column;
    }
    return 0;
}

static Place place_of(const GlslUnit *unit, const GlslText *text, int line, int column) {
    const GlslMark *best = NULL;
    EACH (mark, text->marks)
        if (mark->line == line && !mark->place.source->host && (!best || mark->column <= column))
            best = mark;
    return best ? best->place : unit->entry;
}

/* Takes our prefixes off the names in a message. */
static const char *in_user_terms(Arena *arena, const char *message) {
    Builder out = {0};
    for (const char *at = message; *at; at++) {
        const bool starts_name = at == message || !(is_letter(at[-1]) || is_digit(at[-1]));
        if (starts_name && starts_with(at, "svu_"))
            at += 4 + strspn(at + 4, "0123456789") + is_digit(at[4]);
        else if (starts_name && (starts_with(at, "svh_") || starts_with(at, "svo_")))
            at += 4;
        else if (starts_name && starts_with(at, "sv_"))
            at += 3;
        if (!*at) break;
        append_bytes(arena, &out, *at == '`' ? "'" : at, 1);
    }
    return built(&out);
}

/* Mesa lists a function's overloads on the lines after its complaint. A built-in has dozens. */
static const char *with_candidates(Arena *arena, const char *message, Strings lines, int at) {
    enum { MOST_CANDIDATES = 4 };
    const char *lead_in = strstr(message, "; candidates are:");
    if (!lead_in) return message;
    Strings candidates = {0};
    Complaint next;
    while (++at < lines.count && read_complaint(lines.at[at], &next) &&
           strstr(lines.at[at], "error:    "))
        PUSH(arena, candidates, next.message);
    if (!candidates.count || candidates.count > MOST_CANDIDATES)
        return text_slice(arena, message, (size_t)(lead_in - message));
    return text_format(arena, "%s %s", message, text_join(arena, candidates, ", "));
}

static const char *with_hint(Arena *arena, const Tree *tree, const char *message) {
    EACH (hint, tree->hints)
        if (strstr(message, text_format(arena, "'%s'", hint->name)) ||
            strstr(message, text_format(arena, "\"%s\"", hint->name)))
            return text_format(arena, "%s%s", text_trim(arena, message), hint->advice);
    return message;
}

const char *glsl_explain(Arena *arena, const GlslUnit *unit, const GlslText *text,
                         const char *driver_log, int lines_before) {
    enum { MOST_ERRORS = 5 };
    Strings errors = {0};
    int last_line = -1;
    const Strings lines = text_split(arena, driver_log, '\n');
    for (int i = 0; i < lines.count; i++) {
        Complaint complaint;
        /* One mistake makes a driver complain several times about its line. */
        if (!read_complaint(lines.at[i], &complaint) || complaint.line == last_line ||
            errors.count == MOST_ERRORS)
            continue;
        last_line = complaint.line;
        const int line = complaint.line - lines_before;
        if (!complaint.column) complaint.column = column_of_quoted(text, line, complaint.message);
        const Place place = place_of(unit, text, line, complaint.column);
        const char *message = with_candidates(arena, complaint.message, lines, i);
        message = with_hint(arena, unit->tree, in_user_terms(arena, message));
        const char *error = error_at(arena, place, message);
        /* The driver sees a mistake again in each copy of its function. */
        if (!strings_have(errors, error)) PUSH(arena, errors, error);
    }
    if (!errors.count)
        return error_at(arena, unit->entry,
                        text_format(arena, "the driver refuses the shader: %s", driver_log));
    return text_join(arena, errors, "\n");
}
