/* Renders a shader's first frames to memory, and then all of it to a file. It is also valid C++.
 *
 *     cc example.c $(pkg-config --cflags --libs shadervid) -o example
 *     ./example fade.mp4 */
#include <shadervid.h>

#include <stdio.h>
#include <string.h>

enum { WIDTH = 64, HEIGHT = 36 };

static const char shader[] = "#pragma shadervid --size 64x36 --fps 5 --duration 1\n"
                             "vec3 color_for_pixel(vec2 pixel, float time) {\n"
                             "    return vec3(time, 0.2, 1.0 - time);\n"
                             "}\n";

static void show_warning(const sv_event *event, void *stream) {
    if (event->kind == SV_EVENT_WARNING) fprintf((FILE *)stream, "warning: %s\n", event->text);
}

static sv_status print_frames(sv_job *job) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    for (int frame = 0; frame < 3; frame++) {
        sv_status status = sv_job_frame(job, frame, pixels[0][0], sizeof pixels[0], sizeof pixels);
        if (status != SV_OK) return status;
        const uint8_t *centre = pixels[HEIGHT / 2][WIDTH / 2];
        printf("frame %d: %d %d %d\n", frame, centre[0], centre[1], centre[2]);
    }
    return SV_OK;
}

int main(int argc, char **argv) {
    sv_job *job = sv_job_new();
    if (!job) return SV_DEVICE;
    sv_job_on_event(job, show_warning, stderr);

    sv_status status = sv_job_set_source(job, "fade.frag", shader, strlen(shader));
    if (status == SV_OK) status = print_frames(job);
    if (status == SV_OK) status = sv_job_set(job, "output", argc > 1 ? argv[1] : "fade.mp4");
    if (status == SV_OK) status = sv_job_render(job);

    if (status != SV_OK) fprintf(stderr, "%s\n", sv_job_error(job));
    sv_job_free(job);
    return (int)status;
}
