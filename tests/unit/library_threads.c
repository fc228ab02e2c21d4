/* Jobs on different threads of one process leave each other alone. */
#include "engine_jobs.h"

#include <pthread.h>

enum { JOBS_A_THREAD = 4 };

typedef struct {
    const char *device;
    int level;
    int right; /* how many of its jobs gave what they should */
} Worker;

/* Each pixel adds a level to itself in every frame, and keeps it in a buffer. */
static bool job_is_right(const Worker *worker, int frame) {
    char text[200];
    snprintf(text, sizeof text,
             "#pragma shadervid -t last=self -s 2\n"
             "void mainImage(out vec4 c, vec2 p) { c = texture(last, p) + %d. / 255.; }\n",
             worker->level);
    uint8_t pixels[2][2][4];
    sv_job *job = sv_job_new();
    const bool right =
        job && !sv_job_set_source(job, "a.frag", text, strlen(text)) &&
        !sv_job_set(job, "device", worker->device) && !sv_job_set(job, "threads", "2") &&
        !sv_job_frame(job, frame, **pixels, sizeof *pixels, sizeof pixels) &&
        pixels[1][1][0] == worker->level * (frame + 1) && !sv_job_set(job, "frames", "0-2") &&
        !sv_job_set(job, "format", "null") && !sv_job_render(job);
    if (!right) print_error("%s\n", sv_job_error(job));
    sv_job_free(job);
    return right;
}

static void *work(void *context) {
    Worker *worker = context;
    for (int i = 0; i < JOBS_A_THREAD; i++) worker->right += job_is_right(worker, i);
    return NULL;
}

static void run_side_by_side(const char *first, const char *second) {
    Worker workers[] = {{first, 7}, {second, 50}};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, work, &workers[1]), 0);
    work(&workers[0]);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(workers[0].right + workers[1].right, 2 * JOBS_A_THREAD);
}

static void both_on_the_engine(void **state) { run_side_by_side(engine_device(), engine_device()); }
static void both_on_mesa(void **state) { run_side_by_side("cpu", "cpu"); }
static void one_on_each(void **state) { run_side_by_side(engine_device(), "cpu"); }

int main(void) {
    setenv("SHADERVID_CACHE", "", true); /* so that both compile */
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_on_the_engine),
                                       cmocka_unit_test(both_on_mesa),
                                       cmocka_unit_test(one_on_each)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
