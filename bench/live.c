/* The time to change a uniform and draw a small frame: `make bench-live`. */
#include <shadervid.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 64, HEIGHT = 36, TURNS = 2000 };

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

int main(int argc, char **argv) {
    static const char text[] = "uniform float phase; void mainImage(out vec4 c, vec2 p) {"
                               "c = .5 + .5 * cos(phase + p.xyxy * .1 + vec4(0, 2, 4, 0)); }";
    static uint8_t pixels[HEIGHT * WIDTH * 4];
    sv_job *job = sv_job_new();
    if (!job) return SV_DEVICE;
    bool failed = sv_job_set_source(job, "live.frag", text, strlen(text)) ||
                  sv_job_set(job, "size", "64x36") ||
                  sv_job_set(job, "device", argc > 1 ? argv[1] : "auto") || sv_job_check(job);
    const double wall = milliseconds(CLOCK_MONOTONIC), cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < TURNS && !failed; i++)
        failed = sv_job_set_uniform(job, "phase", &(double){i}, 1) ||
                 sv_job_frame(job, 0, pixels, sizeof pixels / HEIGHT, sizeof pixels);
    if (failed)
        fprintf(stderr, "%s\n", sv_job_error(job));
    else
        printf("%s: %.3f ms a turn, and %.3f ms of CPU\n", sv_job_get(job, "renderer"),
               (milliseconds(CLOCK_MONOTONIC) - wall) / TURNS,
               (milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu) / TURNS);
    sv_job_free(job);
    return failed;
}
