/* In the library too, a loop with no end stops when the job is cancelled or out of time. */
#include "engine_jobs.h"

#include <pthread.h>

/* The second is in a function that is too large to be written out at each call. */
static const char *const endless[] = {
    "void mainImage(out vec4 c, vec2 p) { c = vec4(0); for (;;) c.x += p.x; }",
    "vec4 spin(vec4 v) { while (v.x < 99.) v = atan(sin(cos(sin(v)))); return v; }\n"
    "void mainImage(out vec4 c, vec2 p) { c = spin(spin(p.xyxy + 99.) - 9999.); }"};

static void *cancel_soon(void *job) {
    usleep(20000);
    sv_job_cancel(job);
    return NULL;
}

static void check_each(void (*check)(sv_job *job)) {
    const char *const devices[] = {engine_device(), "reference"};
    for (int i = 0; i < 2 * COUNT(endless); i++) {
        sv_job *job = job_for(endless[i / 2], devices[i % 2]);
        check(job);
        sv_job_free(job);
    }
}

static sv_status draw(sv_job *job) {
    Drawing drawing;
    return sv_job_frame(job, 0, **drawing.bytes, sizeof *drawing.bytes, sizeof drawing);
}

static void cancel(sv_job *job) {
    pthread_t thread;
    assert_int_equal(sv_job_check(job), SV_OK);
    assert_int_equal(pthread_create(&thread, NULL, cancel_soon, job), 0);
    assert_int_equal(draw(job), SV_CANCELLED);
    pthread_join(thread, NULL);
}

static void run_out_of_time(sv_job *job) {
    set_option(job, "timeout", "0.2");
    assert_int_equal(draw(job), SV_TIMEOUT);
}

static void cancelling_stops_it(void **state) { check_each(cancel); }
static void a_timeout_stops_it(void **state) { check_each(run_out_of_time); }

int main(void) {
    alarm(120); /* a failure would otherwise be a test that never ends */
    const struct CMUnitTest tests[] = {cmocka_unit_test(cancelling_stops_it),
                                       cmocka_unit_test(a_timeout_stops_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
