#include "job/live.h"

#include "base/bounds.h"

static void read_scene(void *context) {
    sv_job *job = context;
    bool has_entry = true;
    job->scene = read_shader(job, &has_entry);
}

/* The shader is read only for its names, so what it lacks so far is no cause for a warning. */
static bool know_names(sv_job *job) {
    if (job->scene) return true;
    forget_work(job);
    job->log.is_muted = true;
    const bool is_read = arena_try(&job->work, read_scene, job);
    job->log.is_muted = false;
    return is_read;
}

typedef struct {
    sv_job *job;
    LiveScene of;
    const LiveValue *value;
    bool in_buffers;
} Change;

static void put_change(void *context) {
    Change *change = context;
    change->in_buffers = live_put(&change->job->work, change->of, change->value);
}

void change_live_value(sv_job *job, Arena *scratch, LiveValue value, CallersPixels pixels) {
    if (!know_names(job)) arena_escape(scratch);
    const LiveScene of = {job->scene, scene_passes(scratch, job->scene)};
    const char *refusal = live_refusal(scratch, of, &value);
    if (refusal) reject(scratch, SV_USAGE, "%s: %s", value.name, refusal);
    Change change = {job, of, kept_put(&job->log, &job->kept, value, pixels), false};
    if (!change.value) arena_escape(scratch);
    if (job->ready && !live_fits_device(of, change.value)) close_renderer(job);
    if (!arena_try(&job->work, put_change, &change)) forget_work(job);
    if (job->ready) renderer_note_change(job->renderer, change.in_buffers);
}

static void open_for_frames(sv_job *job, PixelType type) {
    close_renderer(job);
    open_renderer(job, type, type == PIXELS_F32);
    job->ready = true;
    job->ready_for = type;
}

void make_ready(sv_job *job, PixelType type) {
    forget_work(job);
    require(job, may_continue(&job->log));
    load_scene(job);
    live_make_room(&job->work, (LiveScene){job->scene, scene_passes(&job->work, job->scene)});
    open_for_frames(job, type);
}

/* A band at a time, so that a large frame is not held twice. The top band is the short one. */
static bool draw_bands(sv_job *job, const FrameRequest *request) {
    const Size size = job->scene->size;
    const int band_rows = MIN(size.height, renderer_band_rows(job->renderer));
    const size_t row = (size_t)size.width * pixel_size(request->type);
    uint8_t *memory = allocate(&job->log, row, (size_t)band_rows), *pixels = request->pixels;
    bool is_drawn = memory != NULL;
    for (int top = 0, rows; is_drawn && top < size.height; top += rows) {
        rows = (size.height - top - 1) % band_rows + 1;
        const Picture band = picture_bottom_up(memory, size.width, rows, request->type);
        is_drawn = renderer_draw(job->renderer, &band, top) && renderer_collect(job->renderer);
        for (int y = 0; is_drawn && y < rows; y++)
            memcpy(pixels + (size_t)(top + y) * request->stride, picture_row(&band, y), row);
    }
    free(memory);
    return is_drawn;
}

void draw_into_memory(sv_job *job, const FrameRequest *request) {
    if (!job->ready)
        make_ready(job, request->type);
    else if (job->ready_for != request->type)
        open_for_frames(job, request->type);
    else
        require(job, renderer_enter(job->renderer));
    const Size size = job->scene->size;
    const size_t row = (size_t)size.width * pixel_size(request->type);
    if (request->number < 0 || request->number >= LIMIT_FRAMES)
        reject(&job->work, SV_USAGE, "the frame number must be from 0 to %d", LIMIT_FRAMES - 1);
    if (!request->pixels || request->stride < row || request->size < row ||
        (request->size - row) / request->stride < (size_t)size.height - 1)
        reject(&job->work, SV_USAGE, "the buffer is too small for %dx%d pixels of %zu bytes",
               size.width, size.height, pixel_size(request->type));
    require(job, renderer_seek(job->renderer, request->number,
                               scene_time(job->scene, request->number)) &&
                     draw_bands(job, request));
}
