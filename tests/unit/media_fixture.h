/* For the tests of lib/media: a log, an arena, and files made by ffmpeg in a folder of their own.
 */
#pragma once

#include "base/text.h"
#include "decode/media.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

/* cmocka has a fail() of its own. */
#undef fail
#include <cmocka.h>

static Log test_log;
static Arena test_arena;
static Inputs test_inputs;
static char test_folder[32];
static char test_warnings[MESSAGE_SIZE]; /* the last one since the last probe */

static inline void note_warning(const sv_event *event, void *unused) {
    if (event->kind == SV_EVENT_WARNING)
        snprintf(test_warnings, sizeof test_warnings, "%s", event->text);
}

PRINTF(1) static inline void shell(const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *command = text_format_v(&test_arena, format, args);
    va_end(args);
    if (system(command) != 0) fail_msg("failed: %s", command);
}

#define ffmpeg(...) shell("ffmpeg -nostdin -v error -y " __VA_ARGS__)

static inline int enter_folder(void **state) {
    (void)state;
    log_init(&test_log);
    test_log.handler = note_warning;
    test_arena = (Arena){.log = &test_log};
    test_inputs = (Inputs){.arena = &test_arena};
    snprintf(test_folder, sizeof test_folder, "/tmp/shadervid-test-XXXXXX");
    return mkdtemp(test_folder) ? chdir(test_folder) : -1;
}

static inline int leave_folder(void **state) {
    (void)state;
    const int status = chdir("/");
    shell("rm -r %s", test_folder);
    arena_free(&test_arena);
    log_destroy(&test_log);
    return status;
}

#define MEDIA_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

typedef struct {
    const char *path;
    const MediaInfo *info;
} ProbeCall;

static inline void run_probe(void *context) {
    ProbeCall *call = context;
    call->info = media_probe(&test_inputs, (InputPath){call->path, false}, whole(10));
}

/* NULL if it is refused. Sequences play at 10 frames a second. */
static inline const MediaInfo *try_probe(const char *path) {
    ProbeCall call = {path, NULL};
    log_restart(&test_log, false, 0);
    *test_warnings = '\0';
    test_log.warning_count = 0;
    arena_try(&test_arena, run_probe, &call);
    return call.info;
}

static inline _Noreturn void stop_test(const char *path) {
    fail_msg("%s: %s", path, test_log.message);
    abort();
}

static inline const MediaInfo *probe(const char *path) {
    const MediaInfo *info = try_probe(path);
    if (!info) stop_test(path);
    return info;
}

static inline void assert_refused(const char *path, const char *cause) {
    if (try_probe(path)) fail_msg("%s was accepted", path);
    if (test_log.status != SV_INPUT || !strstr(test_log.message, path) ||
        !strstr(test_log.message, cause))
        stop_test(path);
}

static inline void release_projector(void *projector) { projector_close(projector); }

/* Closed when the test ends. */
static inline Projector *open_projector(const char *path) {
    Projector *projector = projector_open(&test_log, probe(path));
    if (!projector) stop_test(path);
    *arena_defer(&test_arena, release_projector) = projector;
    return projector;
}

static inline const Picture *picture_at(Projector *projector, Rational time) {
    bool changed = false;
    const Picture *picture = projector_at(projector, time, &changed);
    if (!picture) stop_test("projector_at");
    return picture;
}

static inline const Picture *first_picture(const char *path) {
    return picture_at(open_projector(path), whole(0));
}

static inline void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) stop_test(path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline Builder read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) stop_test(path);
    Builder bytes = {0};
    char chunk[4096];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        append_bytes(&test_arena, &bytes, chunk, size);
    fclose(file);
    if (!bytes.at) stop_test(path);
    return bytes;
}
