#include "console/console.h"

#include "support/files.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

typedef enum { STYLE_NONE, STYLE_BAR, STYLE_PLAIN, STYLE_JSON } Style;

static struct {
    Style style;
    bool quiet, verbose, bar_is_shown;
    char stage[32];
    double stage_began, last_shown;
    int64_t done_at_start; /* a resumed job does not start from nothing */
} console;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void console_configure(const Settings *settings) {
    console.quiet = settings_switch(settings, "quiet");
    console.verbose = settings_switch(settings, "verbose");
    const char *style = settings_get(settings, "progress", "auto"), *terminal = getenv("TERM");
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

static void put_line(const char *prefix, const char *text) {
    char *clean = printable(text);
    const size_t length = strlen(clean);
    fprintf(stderr, "%s%s%s%s", console.bar_is_shown ? "\r\033[K" : "", prefix, clean,
            length && clean[length - 1] == '\n' ? "" : "\n");
    console.bar_is_shown = false;
    free(clean);
}

void say_json(json_t *object) {
    Buffer line = {0};
    append_json(&line, object, JSON_COMPACT);
    if (console_is_json()) fputs(line.at, stderr);
    buffer_free(&line);
}

/* Frees `text`. */
static void put_problem(const char *kind, int status, char *text) {
    if (console_is_json()) {
        say_json(json_pack("{ss so so*}", "event", kind, "message", json_text(text), "status",
                           status ? json_integer(status) : NULL));
    } else {
        char *label = format("shadervid: %s: ", kind);
        put_line(strstr(text, strchr(label, ':')) ? "" : label, text);
        free(label);
    }
    free(text);
}

int say_error(int status, const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    put_problem("error", status, format_v(pattern, args));
    va_end(args);
    return status;
}

void say_warning(const char *pattern, ...) {
    va_list args;
    va_start(args, pattern);
    put_problem("warning", SV_OK, format_v(pattern, args));
    va_end(args);
}

void say_problem_of(const char *shader, int status, const char *message) {
    const bool has_place =
        strstr(message, status ? ": error: " : ": warning: ") || starts_with(message, shader);
    put_problem(status ? "error" : "warning", status,
                has_place ? copy(message) : format("%s: %s", shader, message));
}

void say(const char *pattern, ...) {
    if (console.quiet || console_is_json()) return;
    va_list args;
    va_start(args, pattern);
    char *text = format_v(pattern, args);
    va_end(args);
    put_line("", text);
    free(text);
}

static void draw_bar(double fraction, const char *figures) {
    struct winsize window = {0};
    const int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    const int cells = (int)fmin(30, columns - 4 - (int)strlen(figures));
    Buffer line = {0};
    if (cells >= 5) {
        append(&line, "[");
        for (int i = 0; i < cells; i++) append(&line, i < (int)(fraction * cells) ? "#" : "-");
        append(&line, "] ");
    }
    append(&line, figures);
    fprintf(stderr, "\r%.*s\033[K", columns - 1, line.at);
    console.bar_is_shown = true;
    buffer_free(&line);
}

void say_progress(const char *stage, const char *unit, int64_t done, int64_t total) {
    static const double intervals[] = {[STYLE_BAR] = 0.1, [STYLE_PLAIN] = 3, [STYLE_JSON] = 0.25};
    if (console.style == STYLE_NONE || total < 1) return;
    const double now = seconds_now();
    const bool is_new = !same(console.stage, stage);
    if (is_new) {
        snprintf(console.stage, sizeof console.stage, "%s", stage);
        console.stage_began = console.last_shown = now;
        console.done_at_start = done;
    }
    const bool shows_ends = console.style != STYLE_PLAIN && (is_new || done == total);
    if (!shows_ends && now - console.last_shown < intervals[console.style]) return;
    console.last_shown = now;

    const double elapsed = now - console.stage_began, fraction = (double)done / (double)total;
    const double rate = elapsed > 0 ? (double)(done - console.done_at_start) / elapsed : 0;
    const double left = rate > 0 ? (double)(total - done) / rate : 0;
    if (console_is_json()) {
        say_json(json_pack("{ss ss sI sI so so}", "event", "progress", "stage", stage, "done",
                           (json_int_t)done, "total", (json_int_t)total, "rate",
                           rate > 0 ? json_real(rate) : json_null(), "seconds_left",
                           rate > 0 ? json_real(left) : json_null()));
        return;
    }
    Buffer figures = {0};
    append_format(&figures, "%s %lld/%lld %s, %d%%", stage, (long long)done, (long long)total, unit,
                  (int)(100 * fraction));
    if (rate > 0)
        append_format(&figures, ", %.*f a second, %lld:%02lld left", rate < 1 ? 2 : 1, rate,
                      llround(left) / 60, llround(left) % 60);
    if (console.style == STYLE_BAR)
        draw_bar(fraction, figures.at);
    else
        put_line("", figures.at);
    buffer_free(&figures);
}

void say_event(const sv_event *event, void *unused) {
    (void)unused;
    if (event->kind == SV_EVENT_WARNING) say_warning("%s", event->text);
    if (event->kind == SV_EVENT_PROGRESS)
        say_progress(event->text, "frames", event->done, event->total);
    if (event->kind != SV_EVENT_DETAIL || !console.verbose) return;
    if (console_is_json())
        say_json(json_pack("{ss so}", "event", "detail", "message", json_text(event->text)));
    else
        put_line("", event->text);
}

int print_text(const char *text) {
    if (console.bar_is_shown) fputs("\r\033[K", stderr);
    console.bar_is_shown = false;
    if (write_all(STDOUT_FILENO, text, strlen(text))) return SV_OK;
    return say_error(SV_OUTPUT, "cannot write to standard output: %s", strerror(errno));
}

int print_buffer(Buffer *buffer) {
    const int status = print_text(buffer->at ? buffer->at : "");
    buffer_free(buffer);
    return status;
}
