#include "console/console.h"

#include "console/diagnostics.h"
#include "support/files.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef enum { STYLE_NONE, STYLE_BAR, STYLE_PLAIN, STYLE_JSON } Style;
typedef enum { PROBLEMS_TEXT, PROBLEMS_JSON, PROBLEMS_GITHUB } ProblemStyle;

static struct {
    Style style;
    ProblemStyle problems;
    const char *blamed;
    bool quiet, verbose, bar_is_shown;
    char stage[32];
    double stage_began, last_shown;
    int64_t done;          /* it falls when a stage is run again */
    int64_t done_at_start; /* a resumed job does not start from nothing */
} console;

void console_configure(NamedValues options) {
    const int problems = word_index(named_get(options, "diagnostics", ""), "text|json|github");
    console.problems = (ProblemStyle)MAX(problems, 0);
    /* Among JSON diagnostics, every line must be JSON. */
    console.quiet = named_switch(options, "quiet") || console.problems == PROBLEMS_JSON;
    console.verbose = named_switch(options, "verbose");
    const char *style = named_get(options, "progress", "auto"), *terminal = getenv("TERM");
    if (is_one_of(style, "auto")) {
        const bool can_redraw = isatty(STDERR_FILENO) && terminal && !same(terminal, "dumb");
        style = console.quiet ? "none" : can_redraw ? "bar" : "plain";
    }
    console.style = is_one_of(style, "bar")     ? STYLE_BAR
                    : is_one_of(style, "plain") ? STYLE_PLAIN
                    : is_one_of(style, "json")  ? STYLE_JSON
                                                : STYLE_NONE;
}

bool console_is_json(void) { return console.style == STYLE_JSON; }

bool console_has_diagnostics(void) { return console.problems != PROBLEMS_TEXT; }

void console_blame(const char *file) { console.blamed = file; }

static void put_as_it_is(const char *text) {
    const size_t length = strlen(text);
    fprintf(stderr, "%s%s%s", console.bar_is_shown ? "\r\033[K" : "", text,
            length && text[length - 1] == '\n' ? "" : "\n");
    console.bar_is_shown = false;
}

static void put_line(const char *text) {
    Arena scratch = {0};
    const char *clean = printable(&scratch, text);
    put_as_it_is(console.problems == PROBLEMS_GITHUB ? without_commands(&scratch, clean) : clean);
    arena_free(&scratch);
}

static void put_json(json_t *object) {
    Arena scratch = {0};
    Builder line = {0};
    append_json(&scratch, &line, object, JSON_COMPACT);
    fputs(line.at, stderr);
    arena_free(&scratch);
}

void say_json(json_t *object) {
    if (console_is_json())
        put_json(object);
    else
        json_decref(object);
}

static bool names_its_place(int status, const char *message) {
    return strstr(message, status ? ": error: " : ": warning: ") != NULL;
}

/* An error, or a warning if `status` is SV_OK. */
static VPRINTF(2) void put_problem(int status, const char *pattern, va_list args) {
    Arena scratch = {0};
    const char *kind = status ? "error" : "warning", *text = text_format_v(&scratch, pattern, args);
    Builder lines = {0};
    if (console.problems == PROBLEMS_JSON)
        append_json_diagnostics(&scratch, &lines, status, text, console.blamed);
    if (console.problems == PROBLEMS_GITHUB)
        append_annotations(&scratch, &lines, status, text, console.blamed);
    if (lines.count)
        put_as_it_is(lines.at);
    else if (console_is_json())
        say_json(json_pack("{ss so so*}", "event", kind, "message", json_text(text), "status",
                           status ? json_integer(status) : NULL));
    else
        put_line(names_its_place(status, text)
                     ? text
                     : text_format(&scratch, "shadervid: %s: %s", kind, text));
    arena_free(&scratch);
}

int say_error(int status, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    put_problem(status, pattern, args);
    va_end(args);
    return status;
}

void say_warning(const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    put_problem(SV_OK, pattern, args);
    va_end(args);
}

void say_problem_of(const char *shader, int status, const char *message) {
    const bool is_named = names_its_place(status, message) || starts_with(message, shader);
    const char *name = is_named ? "" : shader, *colon = is_named ? "" : ": ";
    if (status == SV_OK)
        say_warning("%s%s%s", name, colon, message);
    else
        say_error(status, "%s%s%s", name, colon, message);
}

void say(const char *pattern, ...) {
    if (console.quiet || console_is_json()) return;
    Arena scratch = {0};
    va_list args;
    va_start(args, pattern);
    put_line(text_format_v(&scratch, pattern, args));
    va_end(args);
    arena_free(&scratch);
}

static void draw_bar(Arena *arena, double fraction, const char *figures) {
    struct winsize window = {0};
    const int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    const int cells = (int)fmin(30, columns - 4 - (int)strlen(figures));
    Builder line = {0};
    if (cells >= 5) {
        append(arena, &line, "[");
        for (int i = 0; i < cells; i++)
            append(arena, &line, i < (int)(fraction * cells) ? "#" : "-");
        append(arena, &line, "] ");
    }
    append(arena, &line, figures);
    fprintf(stderr, "\r%.*s\033[K", columns - 1, line.at);
    console.bar_is_shown = true;
}

void say_progress(const char *stage, const char *unit, int64_t done, int64_t total) {
    static const double intervals[] = {[STYLE_BAR] = 0.1, [STYLE_PLAIN] = 3, [STYLE_JSON] = 0.25};
    if (console.style == STYLE_NONE || (total < 1 && done < 1)) return;
    const double now = clock_seconds();
    const bool is_new = !same(console.stage, stage) || done < console.done;
    console.done = done;
    if (is_new) {
        snprintf(console.stage, sizeof console.stage, "%s", stage);
        console.stage_began = console.last_shown = now;
        console.done_at_start = done;
    }
    const bool shows_ends = console.style != STYLE_PLAIN && (is_new || done == total);
    if (!shows_ends && now - console.last_shown < intervals[console.style]) return;
    console.last_shown = now;

    const double elapsed = now - console.stage_began;
    const double fraction = total ? (double)done / (double)total : 0;
    const double rate = elapsed > 0 ? (double)(done - console.done_at_start) / elapsed : 0;
    const double left = rate > 0 ? (double)(total - done) / rate : 0;
    if (console_is_json()) {
        say_json(json_pack("{ss ss sI sI so so}", "event", "progress", "stage", stage, "done",
                           (json_int_t)done, "total", (json_int_t)total, "rate",
                           rate > 0 ? json_real(rate) : json_null(), "seconds_left",
                           rate > 0 && total ? json_real(left) : json_null()));
        return;
    }
    Arena scratch = {0};
    Builder figures = {0};
    if (total)
        append_format(&scratch, &figures, "%s %lld/%lld %s, %d%%", stage, (long long)done,
                      (long long)total, unit, (int)(100 * fraction));
    else
        append_format(&scratch, &figures, "%s %lld %s", stage, (long long)done, unit);
    if (rate > 0) append_format(&scratch, &figures, ", %.*f a second", rate < 1 ? 2 : 1, rate);
    if (rate > 0 && total)
        append_format(&scratch, &figures, ", %lld:%02lld left", llround(left) / 60,
                      llround(left) % 60);
    if (console.style == STYLE_BAR)
        draw_bar(&scratch, fraction, figures.at);
    else
        put_line(figures.at);
    arena_free(&scratch);
}

void say_event(const sv_event *event, void *unused) {
    (void)unused;
    if (event->kind == SV_EVENT_WARNING) say_warning("%s", event->text);
    if (event->kind == SV_EVENT_PROGRESS)
        say_progress(event->text, "frames", event->done, event->total);
    if (event->kind == SV_EVENT_NOTE) {
        say_json(json_pack("{ss so}", "event", "note", "message", json_text(event->text)));
        say("%s", event->text);
    }
    if (event->kind != SV_EVENT_DETAIL || !console.verbose) return;
    if (console_is_json() || console.problems == PROBLEMS_JSON)
        put_json(json_pack("{ss so}", "event", "detail", "message", json_text(event->text)));
    else
        put_line(event->text);
}

int print_text(const char *text) {
    if (console.bar_is_shown) fputs("\r\033[K", stderr);
    console.bar_is_shown = false;
    if (write_all(STDOUT_FILENO, text, strlen(text))) return SV_OK;
    return say_error(SV_OUTPUT, "cannot write to standard output: %s", strerror(errno));
}
