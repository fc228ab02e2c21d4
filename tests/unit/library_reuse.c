/* A program may make and free jobs for as long as it runs. */
#include "shadervid.h"

#include <dirent.h>
#include <malloc.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static int entries_in(const char *path) {
    DIR *folder = opendir(path);
    int count = 0;
    while (folder && readdir(folder)) count++;
    if (folder) closedir(folder);
    return count;
}

static size_t heap_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void use_a_job(int turn) {
    const char *good = "void mainImage(out vec4 c, vec2 p) { c = vec4(0.2); }";
    const char *bad = "void mainImage(out vec4 c, vec2 p) { c = vec2(0.2); }";
    uint8_t pixels[4 * 4 * 4];
    sv_job *job = sv_job_new();
    assert_int_equal(sv_job_set(job, "size", "4"), SV_OK);
    assert_int_equal(sv_job_set(job, "device", turn % 2 ? "cpu" : "auto"), SV_OK);
    assert_int_equal(sv_job_set_source(job, "bad.frag", bad, strlen(bad)), SV_OK);
    assert_int_equal(sv_job_check(job), SV_SHADER);
    assert_int_equal(sv_job_set_source(job, "good.frag", good, strlen(good)), SV_OK);
    assert_int_equal(sv_job_frame(job, 0, pixels, 16, sizeof pixels), SV_OK);
    assert_int_equal(pixels[0], 51);
    assert_int_equal(sv_job_set(job, "format", "null"), SV_OK);
    assert_int_equal(sv_job_set(job, "frames", "0-1"), SV_OK);
    assert_int_equal(sv_job_render(job), SV_OK);
    sv_job_free(job);
}

static void jobs_leave_nothing_behind(void **state) {
    /* Drivers fill caches at first, and Mesa 26 on LLVM 23 leaks 8 KB a job. One block of an arena
     * is more than the slack, and smaller leaks of ours are for LeakSanitizer to find. */
    enum { WARM_UP = 8, JOBS = 24, SLACK_BYTES_A_JOB = 16384 };
    for (int i = 0; i < WARM_UP; i++) use_a_job(i);
    const int files = entries_in("/proc/self/fd"), threads = entries_in("/proc/self/task");
    const size_t heap = heap_in_use();
    for (int i = 0; i < JOBS; i++) use_a_job(i);
    assert_int_equal(entries_in("/proc/self/fd"), files);
    /* A joined thread can stay listed for a moment, but a leak would add one for each job. */
    assert_in_range(entries_in("/proc/self/task"), 1, threads + JOBS / 2);
    assert_in_range(heap_in_use(), 0, heap + JOBS * SLACK_BYTES_A_JOB);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(jobs_leave_nothing_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
