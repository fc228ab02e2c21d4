#include "base/log.h"

#include <stdio.h>
#include <time.h>

void log_init(Log *log) {
    memset(log, 0, sizeof *log);
    pthread_mutex_init(&log->lock, NULL);
}

void log_restart(Log *log, bool strict, double timeout) {
    log->status = SV_OK;
    log->message[0] = 0;
    log->blamed = NULL;
    if (log->diagnostics) diagnostics_clear(log->diagnostics);
    log->strict = strict;
    log->timeout = timeout;
    log->deadline = clock_seconds() + timeout;
    if (strict) log->warning_count = 0;
    memset(log->seconds, 0, sizeof log->seconds);
}

void log_destroy(Log *log) { pthread_mutex_destroy(&log->lock); }

void log_blame(Log *log, const char *where) {
    pthread_mutex_lock(&log->lock);
    log->blamed = where;
    pthread_mutex_unlock(&log->lock);
}

/* With the lock held. */
static void put_place_before(const Log *log, const char *kind, char text[MESSAGE_SIZE]) {
    if (!log->blamed || strstr(text, ": error: ")) return;
    char plain[MESSAGE_SIZE];
    memcpy(plain, text, sizeof plain);
    snprintf(text, MESSAGE_SIZE, "%.1000s: %s: %.3000s", log->blamed, kind, plain);
}

void log_failure_v(Log *log, sv_status status, const char *format, va_list args) {
    pthread_mutex_lock(&log->lock);
    if (log->status == SV_OK) {
        vsnprintf(log->message, sizeof log->message, format, args);
        put_place_before(log, "error", log->message);
        log->status = status;
    }
    pthread_mutex_unlock(&log->lock);
}

void log_failure(Log *log, sv_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    log_failure_v(log, status, format, args);
    va_end(args);
}

void log_event(Log *log, sv_event event) {
    pthread_mutex_lock(&log->lock);
    if (log->handler) log->handler(&event, log->user);
    pthread_mutex_unlock(&log->lock);
}

static bool is_news(Log *log, const char *text) {
    const uint64_t hash = hash_text(text, strlen(text));
    pthread_mutex_lock(&log->lock);
    bool news = true;
    for (int i = 0; i < log->warning_count; i++) news &= log->warned[i] != hash;
    if (news && log->warning_count < WARNINGS_REMEMBERED) log->warned[log->warning_count++] = hash;
    pthread_mutex_unlock(&log->lock);
    return news;
}

static void send_warning(Log *log, char text[MESSAGE_SIZE]) {
    if (log->is_muted) return;
    pthread_mutex_lock(&log->lock);
    put_place_before(log, "warning", text);
    if (log->diagnostics) diagnostics_add(log->diagnostics, SV_SEVERITY_WARNING, text);
    pthread_mutex_unlock(&log->lock);
    if (is_news(log, text)) log_event(log, (sv_event){.kind = SV_EVENT_WARNING, .text = text});
}

void warn(Log *log, sv_status kind, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (log->strict && !log->is_muted)
        log_failure(log, kind, "%s (--strict makes this warning an error)", text);
    else
        send_warning(log, text);
}

void advise(Log *log, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    send_warning(log, text);
}

void detail(Log *log, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    log_event(log, (sv_event){.kind = SV_EVENT_DETAIL, .text = text});
}

bool may_continue(Log *log) {
    if (log->cancelled) return fail(log, SV_CANCELLED, "cancelled");
    if (log->timeout > 0 && clock_seconds() > log->deadline)
        return fail(log, SV_TIMEOUT, "out of time after %g s; raise --timeout, or render less",
                    log->timeout);
    return log->status == SV_OK;
}

void *allocate(Log *log, size_t count, size_t size) {
    void *memory = calloc(MAX(count, 1), MAX(size, 1));
    if (!memory) fail_memory(log);
    return memory;
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double log_time(Log *log, Stage stage, double since) {
    const double now = clock_seconds();
    pthread_mutex_lock(&log->lock);
    log->seconds[stage] += now - since;
    pthread_mutex_unlock(&log->lock);
    return now;
}
