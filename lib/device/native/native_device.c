#include "device/native/native_device.h"

#include "base/bounds.h"
#include "base/text.h"
#include "device/native/ir/dump.h"
#include "device/native/ir/setup.h"
#include "device/native/mipmaps.h"

#include <stdio.h>

/* A task is small enough to share out evenly, and a batch is a block of adaptive sampling. */
enum { TASK_WIDTH = 128, TASK_HEIGHT = 32, BATCH_PIXELS = 128 * 128, CACHE_LINE = 64 };

typedef struct {
    Word *words;
    size_t count;
} Room;

typedef struct {
    Device device;
    DeviceOrder order;
    Arena arena;
    NativeProgram *programs; /* for each pass */
    int program_count;
    bool **floats; /* for each pass, and each of its bindings: as its program takes it to be */
    Image *images;

    Shading shading; /* what is bound */
    ImageView *views;
    Room frames;
    Room *work; /* for each worker */
} NativeDevice;

const char *native_name(Isa isa) {
    static const char *const names[] = {[ISA_AVX512] = "native (avx512)",
                                        [ISA_AVX2] = "native (avx2)",
                                        [ISA_NEON] = "native (neon)",
                                        [ISA_NONE] = "reference"};
    return names[isa];
}

const char *native_version(Isa isa) { return isa == ISA_NONE ? "interpreter" : jit_version(); }

/* NULL if memory runs out. What was in it is lost. */
static Word *room_for(Log *log, Room *room, size_t count) {
    if (count <= room->count) return room->words;
    const size_t size = (count * sizeof(Word) + CACHE_LINE) / CACHE_LINE * CACHE_LINE;
    free(room->words);
    *room = (Room){aligned_alloc(CACHE_LINE, size), count};
    if (room->words) return memset(room->words, 0, size);
    room->count = 0;
    fail_memory(log);
    return NULL;
}

static bool native_enter(Device *device) {
    (void)device;
    return true;
}

static void native_leave(Device *device) { (void)device; }

static void native_close(Device *device) {
    NativeDevice *d = (NativeDevice *)device;
    for (int i = 0; d->work && i < d->order.threads; i++) free(d->work[i].words);
    for (int i = 0; d->images && i < image_count(d->order.scene); i++) free(d->images[i].texels);
    for (int i = 0; i < d->program_count; i++) program_end(&d->programs[i]);
    pool_close(device->pool);
    free(d->frames.words);
    arena_free(&d->arena);
    free(d);
}

/* ---- Images ---- */

static bool native_make_image(Device *device, ImageId image, const RenderTarget *target,
                              Size size) {
    NativeDevice *d = (NativeDevice *)device;
    return image_make(d->order.log, &d->images[image],
                      (ImageLayout){target->cube ? SHAPE_CUBE : SHAPE_2D,
                                    {size.width, size.height, 1},
                                    target->texels != TEXELS_BYTE,
                                    target->mipmapped});
}

static void native_clear_image(Device *device, ImageId image) {
    image_clear(&((NativeDevice *)device)->images[image]);
}

static bool native_fill_image(Device *device, ImageId image, const Upload *upload) {
    NativeDevice *d = (NativeDevice *)device;
    return image_fill(d->order.log, &d->images[image], upload);
}

static void native_finish_image(Device *device, ImageId image) {
    const uint64_t mode = flush_denormals();
    image_complete(&((NativeDevice *)device)->images[image]);
    restore_denormals(mode);
}

/* ---- Compiling ---- */

static void build_program(void *programs, int number, int worker) {
    (void)worker;
    program_build((NativeProgram *)programs + number);
}

static void describe_programs(void *context) {
    NativeDevice *d = context;
    Log *log = d->order.log;
    detail(log, "device: %s, %s", d->device.name, native_version(d->programs->isa));
    for (const NativeProgram *p = d->programs; p < d->programs + d->program_count; p++) {
        detail(log, "%s: %d operations, for %d pixels at a time", p->order.pass->name,
               p->kernel->size, p->code.gang);
        if (!getenv("SHADERVID_DUMP_IR")) continue;
        Arena *arena = arena_child(&d->arena);
        const Strings lines = text_split(arena, kernel_dump(arena, p->kernel), '\n');
        EACH (line, lines) detail(log, "%s", *line);
        arena_free(arena);
    }
}

static bool pass_on_failure(const NativeDevice *d, const NativeProgram *p) {
    return fail(d->order.log, p->log.status, "%s", p->log.message);
}

/* A file's depth is known only once it is decoded, so a program is first built for bytes. */
static bool rebuild(NativeDevice *d, NativeProgram *p) {
    const Stage outer = enter_stage(d->order.watch, STAGE_COMPILING);
    const bool ran = pool_run(d->device.pool, d->order.log, 1, build_program, p);
    enter_stage(d->order.watch, outer);
    return ran && (p->log.status == SV_OK || pass_on_failure(d, p));
}

/* ---- Shading ---- */

static bool native_bind(Device *device, const PassInputs *inputs) {
    NativeDevice *d = (NativeDevice *)device;
    NativeProgram *p = &d->programs[inputs->pass];
    bool *floats = d->floats[inputs->pass], stale = false;
    for (int i = 0; i < p->order.pass->bindings.count; i++) {
        const Image *image = inputs->images[i] == NO_IMAGE ? NULL : &d->images[inputs->images[i]];
        d->views[i] = image ? image->view : unbound_view();
        stale |= floats[i] != (image && image->layout.floats);
        floats[i] = image && image->layout.floats;
    }
    if (stale && !rebuild(d, p)) return false;

    const size_t words = (size_t)p->kernel->frame_words;
    Word *frames = room_for(d->order.log, &d->frames, words * (size_t)inputs->moments);
    if (!frames) return false;
    const uint64_t mode = flush_denormals();
    for (int i = 0; i < inputs->moments; i++)
        kernel_prepare(p->kernel, inputs->numbers + (ptrdiff_t)i * inputs->numbers_a_moment,
                       d->views, frames + (size_t)i * words);
    restore_denormals(mode);
    d->shading = (Shading){p, frames, inputs->moments, d->views, d->order.log};
    return true;
}

const Shading *native_shading(const Device *device) {
    return &((const NativeDevice *)device)->shading;
}

const Image *native_image(const Device *device, ImageId image) {
    return &((const NativeDevice *)device)->images[image];
}

static Word *work_of(NativeDevice *d, int worker) {
    return room_for(d->order.log, &d->work[worker], program_work_words(d->shading.program));
}

static bool native_check(Device *device, bool wait) {
    (void)wait;
    return ((NativeDevice *)device)->order.log->status == SV_OK;
}

static bool native_shade_image(Device *device, int worker, ImageId image, int face, Rect rect) {
    NativeDevice *d = (NativeDevice *)device;
    Word *work = work_of(d, worker);
    if (work) shade_into_image(&d->shading, work, rect, &d->images[image], face);
    return native_check(device, false);
}

static bool native_shade_rect(Device *device, int worker, Rect rect, Coverage coverage,
                              SampleRows to) {
    NativeDevice *d = (NativeDevice *)device;
    Word *work = work_of(d, worker);
    if (work) shade_into_rows(&d->shading, work, rect, coverage, to);
    return native_check(device, false);
}

static bool native_shade_batch(Device *device, int worker, const SampleBatch *batch,
                               uint8_t *layers) {
    NativeDevice *d = (NativeDevice *)device;
    Word *work = work_of(d, worker);
    if (work) shade_into_layers(&d->shading, work, batch, layers);
    return native_check(device, false);
}

static const DeviceFunctions functions = {
    .enter = native_enter,
    .leave = native_leave,
    .close = native_close,
    .make_image = native_make_image,
    .clear_image = native_clear_image,
    .fill_image = native_fill_image,
    .finish_image = native_finish_image,
    .bind = native_bind,
    .shade_image = native_shade_image,
    .shade_rect = native_shade_rect,
    .shade_batch = native_shade_batch,
    .check = native_check,
};

/* ---- Opening ---- */

static bool expects_floats(const Scene *scene, const Binding *binding) {
    const Texture *texture = binding->uniform.used ? binding->texture : NULL;
    if (texture && texture->target) return texture->target->texels != TEXELS_BYTE;
    if (texture && texture == scene->picture) return scene->filters.count > 0;
    return texture && texture->volume && texture->volume->is_float;
}

static void make_tables(void *context) {
    NativeDevice *d = context;
    Arena *arena = &d->arena;
    const Passes passes = d->order.passes;
    d->work = NEW_ARRAY(arena, Room, d->order.threads);
    d->images = NEW_ARRAY(arena, Image, image_count(d->order.scene));
    d->programs = NEW_ARRAY(arena, NativeProgram, passes.count);
    d->floats = NEW_ARRAY(arena, bool *, passes.count);
    int most_bindings = 0;
    for (int i = 0; i < passes.count; i++) {
        const Pass *pass = passes.at[i];
        d->floats[i] = NEW_ARRAY(arena, bool, pass->bindings.count);
        for (int k = 0; k < pass->bindings.count; k++)
            d->floats[i][k] = expects_floats(d->order.scene, &pass->bindings.at[k]);
        most_bindings = MAX(most_bindings, pass->bindings.count);
    }
    d->views = NEW_ARRAY(arena, ImageView, most_bindings);
}

static bool build_programs(NativeDevice *d, Isa isa, Refusal *refusal) {
    const Passes passes = d->order.passes;
    for (int i = 0; i < passes.count; i++, d->program_count++)
        program_start(&d->programs[i],
                      (KernelOrder){passes.at[i], d->order.plan, .floats = d->floats[i]}, isa);
    if (!pool_run(d->device.pool, d->order.log, passes.count, build_program, d->programs))
        return false;
    for (NativeProgram *p = d->programs; p < d->programs + passes.count; p++) {
        if (p->log.status == SV_OK) continue;
        if (!p->declined && p->log.status != SV_SHADER) return pass_on_failure(d, p);
        if (refusal->status != SV_OK) continue;
        refusal->status = p->log.status;
        snprintf(refusal->message, sizeof refusal->message, "%s", p->log.message);
    }
    return refusal->status == SV_OK && arena_try(&d->arena, describe_programs, d);
}

Device *native_device_open(const DeviceOrder *order, Isa isa, Refusal *refusal) {
    const int asked = order->scene->settings.tile & ~1, tile = asked ? asked : INT16_MAX;
    refusal->status = SV_OK;
    NativeDevice *d = allocate(order->log, 1, sizeof *d);
    if (!d) return NULL;
    *d = (NativeDevice){.device = {.call = &functions,
                                   .name = native_name(isa),
                                   .identity = NATIVE_IDENTITY,
                                   .largest_image = LIMIT_TEXTURE_SIDE,
                                   .pool = pool_open(order->log, order->threads),
                                   .task = {MIN(tile, TASK_WIDTH), MIN(tile, TASK_HEIGHT)},
                                   .batch = BATCH_PIXELS,
                                   .follows_leads = true},
                        .order = *order,
                        .arena = {.log = order->log}};
    if (d->device.pool && arena_try(&d->arena, make_tables, d) && build_programs(d, isa, refusal))
        return &d->device;
    native_close(&d->device);
    return NULL;
}
