/* Makes each allocation and each write of a small job fail in turn. The linker sends the library's
 * calls here: make/test.mk reads the names from the FAILS lines. */
#include "device/native/cache/cache.h"
#include "engine_jobs.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <libavformat/avformat.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

typedef enum { FAULT_NONE, FAULT_MEMORY, FAULT_DISK } Fault;

static _Atomic Fault armed;
static atomic_int countdown;

static bool strikes(Fault kind) {
    if (armed != kind || --countdown != 0) return false;
    errno = kind == FAULT_MEMORY ? ENOMEM : ENOSPC;
    return true;
}

#define FAILS(name, kind, Result, failure, parameters, arguments) \
    Result real_##name parameters __asm__("__real_" #name);       \
    Result failing_##name parameters __asm__("__wrap_" #name);    \
    Result failing_##name parameters { return strikes(kind) ? failure : real_##name arguments; }

/* clang-format off */
FAILS(malloc, FAULT_MEMORY, void *, NULL, (size_t a), (a))
FAILS(calloc, FAULT_MEMORY, void *, NULL, (size_t a, size_t b), (a, b))
FAILS(realloc, FAULT_MEMORY, void *, NULL, (void *a, size_t b), (a, b))
FAILS(aligned_alloc, FAULT_MEMORY, void *, NULL, (size_t a, size_t b), (a, b))
FAILS(strdup, FAULT_MEMORY, char *, NULL, (const char *a), (a))
FAILS(av_malloc, FAULT_MEMORY, void *, NULL, (size_t a), (a))
FAILS(av_calloc, FAULT_MEMORY, void *, NULL, (size_t a, size_t b), (a, b))
FAILS(av_frame_alloc, FAULT_MEMORY, AVFrame *, NULL, (void), ())
FAILS(av_packet_alloc, FAULT_MEMORY, AVPacket *, NULL, (void), ())
FAILS(av_frame_get_buffer, FAULT_MEMORY, int, AVERROR(ENOMEM), (AVFrame *a, int b), (a, b))
FAILS(avcodec_alloc_context3, FAULT_MEMORY, void *, NULL, (const void *a), (a))
FAILS(avformat_new_stream, FAULT_MEMORY, void *, NULL, (void *a, const void *b), (a, b))
FAILS(pthread_create, FAULT_MEMORY, int, EAGAIN, (pthread_t *a, const pthread_attr_t *b, void *(*c)(void *), void *d), (a, b, c, d))
FAILS(write, FAULT_DISK, ssize_t, -1, (int a, const void *b, size_t c), (a, b, c))
FAILS(pwrite, FAULT_DISK, ssize_t, -1, (int a, const void *b, size_t c, off_t d), (a, b, c, d))
FAILS(fsync, FAULT_DISK, int, -1, (int a), (a))
FAILS(linkat, FAULT_DISK, int, -1, (int a, const char *b, int c, const char *d, int e), (a, b, c, d, e))
FAILS(rename, FAULT_DISK, int, -1, (const char *a, const char *b), (a, b))
/* clang-format on */

static const char drawing[] =
    "#include <sdf.glsl>\n"
    "vec2 mainSound(float t) { return vec2(sin(t * 999.)); }\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(length(p) < 50. + iTime); }\n";
static const char with_state[] =
    "#pragma shadervid -t last=self,filter=mipmap -t noise=builtin:noise\n"
    "void mainImage(out vec4 c, vec2 p) {\n"
    "    float a[9]; a[int(p.x)] = 1.; c = a[int(p.y)] + texture(last, p) + texture(noise, p); }\n";
static const char export_of_a_picture[] =
    "[{\"renderpass\": [{\"type\": \"image\", \"inputs\": [{\"type\": \"texture\", \"filepath\": "
    "\"in.png\"}],"
    "\"code\": \"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }\"}]}]";

typedef struct {
    const char *source, *size, *output;
    const char *device; /* NULL for the default */
} Case;

static sv_status run_job(Case c) {
    const char *const options[][2] = {{"size", c.size},
                                      {"output", c.output},
                                      {"samples", "2"},
                                      {"no-optimise", NULL},
                                      {"duration", "0.04"},
                                      {"threads", "2"},
                                      {"device", c.device ? c.device : "auto"}};
    sv_job *job = sv_job_new();
    if (!job) return SV_DEVICE;
    sv_status status = sv_job_set_source(job, "shader", c.source, strlen(c.source));
    for (int i = 0; i < COUNT(options) && !status; i++)
        status = sv_job_set(job, options[i][0], options[i][1]);
    if (!status) status = sv_job_render(job);
    assert_true(status == SV_OK || *sv_job_error(job));
    sv_job_free(job);
    return status;
}

typedef struct {
    char bytes[65536];
    size_t size;
} Content;

static void read_file(const char *path, Content *content) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    content->size = fread(content->bytes, 1, sizeof content->bytes, file);
    fclose(file);
}

static void write_old_file(const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs("old", file);
    assert_int_equal(fclose(file), 0);
}

static int count_entries(const char *path) {
    DIR *folder = opendir(path);
    assert_non_null(folder);
    int count = 0;
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

/* A run ends with the right code and the old file, or gets over the fault and writes the right one.
 */
static void fail_each_in_turn(Fault kind, Case c) {
    static Content right, found;
    assert_int_equal(run_job(c), SV_OK);
    read_file(c.output, &right);
    const int entries = count_entries("."), descriptors = count_entries("/proc/self/fd");
    int failures = 0;
    for (int nth = 1; countdown <= 0; nth++) {
        write_old_file(c.output);
        countdown = nth;
        armed = kind;
        const sv_status status = run_job(c);
        armed = FAULT_NONE;
        read_file(c.output, &found);
        const Content *wanted = status ? &(Content){"old", 3} : &right;
        if ((status && status != (kind == FAULT_DISK ? SV_OUTPUT : SV_DEVICE)) ||
            found.size != wanted->size || memcmp(found.bytes, wanted->bytes, found.size) != 0)
            fail_msg("%s, fault %d: status %d and a file of %zu bytes", c.output, nth, status,
                     found.size);
        assert_int_equal(count_entries("."), entries);
        assert_int_equal(count_entries("/proc/self/fd"), descriptors);
        failures += status != SV_OK;
    }
    countdown = 0;
    assert_true(failures >= 3);
    unlink(c.output);
}

static void each_allocation_of_a_video_fails(void **state) {
    fail_each_in_turn(FAULT_MEMORY, (Case){drawing, "130", "out.mp4"});
}

static void each_allocation_of_a_gif_fails(void **state) {
    fail_each_in_turn(FAULT_MEMORY, (Case){drawing, "8", "out.gif"});
}

static void each_allocation_of_an_export_with_a_texture_fails(void **state) {
    assert_int_equal(run_job((Case){drawing, "8", "in.png"}), SV_OK);
    json_set_alloc_funcs(failing_malloc, free);
    fail_each_in_turn(FAULT_MEMORY, (Case){export_of_a_picture, "8", "out.png"});
    unlink("in.png");
}

static void each_allocation_of_each_kind_of_device_fails(void **state) {
    fail_each_in_turn(FAULT_MEMORY, (Case){with_state, "8", "out.gif", engine_device()});
    fail_each_in_turn(FAULT_MEMORY, (Case){with_state, "8", "out.gif", "cpu"});
}

static void each_write_fails(void **state) {
    static const char *const outputs[] = {"out.mp4", "out.mkv", "out.gif", "out.png", "out.wav"};
    for (int i = 0; i < COUNT(outputs); i++)
        fail_each_in_turn(FAULT_DISK, (Case){drawing, "16", outputs[i]});
}

static void each_write_to_the_cache_fails(void **state) {
    Arena arena = {0};
    const CacheKey key = {"0123"};
    setenv("SHADERVID_CACHE", ".", true);
    int faults = 0;
    for (bool struck = true; struck; faults += struck) {
        countdown = faults + 1;
        armed = FAULT_DISK;
        cache_keep(&arena, &key, (Bytes){"code", 4});
        armed = FAULT_NONE;
        struck = countdown <= 0;
        assert_int_equal(cache_find(&arena, &key).size, struck ? 0 : 4);
        assert_int_equal(count_entries("0"), struck ? 2 : 3);
    }
    assert_int_equal(faults, 3);
    assert_int_equal(unlink("0/0123"), 0);
    assert_int_equal(rmdir("0"), 0);
    arena_free(&arena);
}

int main(void) {
    char folder[] = "/tmp/shadervid-faults-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_video_fails),
        cmocka_unit_test(each_allocation_of_a_gif_fails),
        cmocka_unit_test(each_allocation_of_an_export_with_a_texture_fails),
        cmocka_unit_test(each_allocation_of_each_kind_of_device_fails),
        cmocka_unit_test(each_write_fails),
        cmocka_unit_test(each_write_to_the_cache_fails), /* last, since it moves the cache */
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failed;
}
