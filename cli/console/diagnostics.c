#include "console/diagnostics.h"

#include "base/diagnostics.h"
#include "support/files.h"

typedef LIST(sv_diagnostic) Problems;

static Problems problems_in(Arena *arena, int status, const char *text, const char *subject) {
    Problems problems = {0};
    char *rest = text_copy(arena, text);
    for (sv_diagnostic found;
         diagnostic_take(&rest, status ? SV_SEVERITY_ERROR : SV_SEVERITY_WARNING, &found);) {
        if (!found.file) found.file = subject;
        PUSH(arena, problems, found);
    }
    return problems;
}

static json_t *number_or_null(int number) { return number ? json_integer(number) : json_null(); }

void append_json_diagnostics(Arena *arena, Builder *lines, int status, const char *text,
                             const char *subject) {
    const Problems problems = problems_in(arena, status, text, subject);
    EACH (problem, problems)
        append_json(
            arena, lines,
            json_pack("{ss ss so so so so so*}", "event", status ? "error" : "warning", "severity",
                      word_at(arena, "error|warning|note", (int)problem->severity), "file",
                      json_text(problem->file), "line", number_or_null(problem->line), "column",
                      number_or_null(problem->column), "message", json_text(problem->message),
                      "status", status ? json_integer(status) : NULL),
            JSON_COMPACT);
}

static void append_escaped(Arena *arena, Builder *lines, const char *text, const char *special) {
    for (const char *at = printable(arena, text); *at; at++)
        append_format(arena, lines, strchr(special, *at) ? "%%%02X" : "%c", *at);
}

/* GitHub knows a file by its path from the top of the checkout. */
static const char *path_in_checkout(const char *file) {
    const char *top = getenv("GITHUB_WORKSPACE");
    const char *folder =
        path_resolve(lasting, text_format(lasting, "%s.", path_folder(lasting, file)));
    return text_format(
        lasting, "%s%s",
        path_from(with_slash(path_resolve(lasting, top && *top ? top : ".")), with_slash(folder)),
        path_name(file));
}

void append_annotations(Arena *arena, Builder *lines, int status, const char *text,
                        const char *subject) {
    const Problems problems = problems_in(arena, status, text, subject);
    EACH (problem, problems) {
        /* The lines of an export's tab are not those of its file. */
        const char *tab = problem->file && !path_exists(problem->file)
                              ? strcasestr(problem->file, ".json (")
                              : NULL;
        if (tab) {
            tab += strlen(".json");
            problem->message = text_format(arena, "%s:%d:%d: %s", tab + 1, problem->line,
                                           problem->column, problem->message);
            problem->file = text_slice(arena, problem->file, (size_t)(tab - problem->file));
        }
        append_format(arena, lines, "::%s",
                      word_at(arena, "error|warning|notice", (int)problem->severity));
        if (problem->file) {
            append(arena, lines, " file=");
            append_escaped(arena, lines, path_in_checkout(problem->file), "%\n:,");
        }
        if (problem->line && !tab)
            append_format(arena, lines, ",line=%d,col=%d", problem->line, problem->column);
        append(arena, lines, "::");
        append_escaped(arena, lines, problem->message, "%\n");
        append(arena, lines, "\n");
    }
}

const char *without_commands(Arena *arena, const char *line) {
    return replace_all(arena, replace_all(arena, line, "::", ": :"), "##[", "## [");
}
