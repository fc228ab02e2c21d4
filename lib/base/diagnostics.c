#include "base/diagnostics.h"

/* The ":12" that ends at `*end`, or 0. */
static int take_number_before(const char *start, char **end) {
    char *at = *end;
    while (at > start && is_digit(at[-1])) at--;
    if (at == *end || *end - at > 9 || at - start < 2 || at[-1] != ':') return 0;
    *end = at - 1;
    return (int)strtol(at, NULL, 10);
}

/* Reads "file:line:column: error: " at the start of a line, and returns where the file's name
 * ends, or NULL. */
static char *read_heading(char *line, sv_diagnostic *found) {
    static const char *const marks[] = {[SV_SEVERITY_ERROR] = ": error: ",
                                        [SV_SEVERITY_WARNING] = ": warning: ",
                                        [SV_SEVERITY_NOTE] = ": note: "};
    for (char *at = line; *at && *at != '\n'; at++)
        for (int severity = 0; severity < COUNT(marks); severity++) {
            if (!starts_with(at, marks[severity])) continue;
            char *end = at;
            const int column = take_number_before(line, &end);
            const int number = take_number_before(line, &end);
            if (!number || !column) continue;
            *found = (sv_diagnostic){(sv_severity)severity, line, number, column,
                                     at + strlen(marks[severity])};
            return end;
        }
    return NULL;
}

/* An excerpt is a line of the shader and a line with a caret. Returns its end, or NULL. */
static char *skip_excerpt(char *line) {
    char *at = strchrnul(line, '\n');
    if (!starts_with(line, "    ") || !starts_with(at, "\n    ")) return NULL;
    at += 1 + strspn(at + 1, " ");
    return at[0] == '^' && (!at[1] || at[1] == '\n') ? at + 1 : NULL;
}

bool diagnostic_take(char **text, sv_severity severity, sv_diagnostic *found) {
    char *const start = *text;
    if (!*start) return false;
    *found = (sv_diagnostic){.severity = severity, .message = start};
    char *const name_end = read_heading(start, found);
    char *end = strchrnul(start, '\n'), *excerpt_end = NULL;
    for (sv_diagnostic next; *end; end = strchrnul(end + 1, '\n')) {
        excerpt_end = skip_excerpt(end + 1);
        if (excerpt_end || !end[1] || read_heading(end + 1, &next)) break;
    }
    char *const rest = excerpt_end ? excerpt_end : end;
    *text = rest + (*rest == '\n');
    *end = '\0';
    if (name_end) *name_end = '\0';
    return true;
}

static bool is_listed(const Diagnostics *list, const sv_diagnostic *fresh) {
    for (const sv_diagnostic *old = list->at; old < list->at + list->count; old++)
        if (old->line == fresh->line && old->column == fresh->column &&
            (old->file == fresh->file || same(old->file, fresh->file)) &&
            same(old->message, fresh->message))
            return true;
    return false;
}

void diagnostics_add(Diagnostics *list, sv_severity severity, const char *text) {
    const int quarters = severity == SV_SEVERITY_WARNING ? 3 : 4;
    const size_t size = strlen(text) + 1;
    if (list->used + size > sizeof list->text / 4 * (size_t)quarters) return;
    char *rest = memcpy(list->text + list->used, text, size);
    const int before = list->count;
    for (sv_diagnostic found;
         list->count < COUNT(list->at) / 4 * quarters && diagnostic_take(&rest, severity, &found);)
        if (found.severity != SV_SEVERITY_WARNING || !is_listed(list, &found))
            list->at[list->count++] = found;
    if (list->count > before) list->used += size;
}

void diagnostics_clear(Diagnostics *list) {
    list->count = 0;
    list->used = 0;
}
