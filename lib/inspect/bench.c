#include "inspect/bench.h"

#include "base/bounds.h"
#include "device/native/ir/interpreter.h"
#include "device/native/ir/setup.h"

/* ---- Running the scene ---- */

struct Guard {
    Checker checker;
    Probed *probed;
};

/* The renderer would never come back from an endless loop, so a pass that may have one is tried. */
static void guard_pass(Bench *b) {
    const GlslUnit *unit = b->bound.pass->fragment;
    Guard *guard = &b->guards[b->bound.inputs.pass];
    if (!unit->cost.loops || unit->cost.iterations <= LIMIT_DEBUG_TRIPS) return;
    if (!guard->probed)
        *guard = (Guard){checker_for(CHECKER_COUNTS, NULL, -1), probed_new(b->arena)};
    probed_prepare(b, guard->probed, (Probing){.probes = &guard->checker.probes});
    sweep(b, guard->probed, &guard->checker.trips, NULL, NULL);
}

static void call_before(void *bench) {
    Bench *b = bench;
    b->is_guarded = false;
    b->before_pass(b);
    if (!b->is_done && !b->endless.loop && !b->is_guarded) guard_pass(b);
}

static bool goes_on(Bench *b, bool succeeded) {
    b->is_done |= b->endless.loop != NULL;
    return succeeded && !b->is_done;
}

static bool before_pass(Onlooker *onlooker, const BoundPass *bound) {
    Bench *b = (Bench *)onlooker;
    const bool is_image = bound->pass->kind == PASS_IMAGE, again = is_image && b->saw_image;
    b->bound = *bound;
    b->saw_image |= is_image;
    return bound->pass->is_copy || again || goes_on(b, arena_try(b->arena, call_before, b));
}

typedef struct {
    Bench *bench;
    const Image *image;
} Drawn;

static void call_after(void *context) {
    const Drawn *drawn = context;
    drawn->bench->after_buffer(drawn->bench, drawn->image);
}

static bool after_buffer(Onlooker *onlooker, ImageId image) {
    Bench *b = (Bench *)onlooker;
    if (!b->after_buffer || b->bound.pass->is_copy) return true;
    Drawn drawn = {b, native_image(b->bound.device, image)};
    return goes_on(b, arena_try(b->arena, call_after, &drawn));
}

/* Binding the image pass is all that a tool needs, so one band will do if no picture is kept. */
static bool draw(const Bench *b, Renderer *renderer) {
    const Size size = b->scene->size;
    if (b->picture.top && b->frame == b->kept_frame)
        return renderer_draw(renderer, &b->picture, 0) && renderer_collect(renderer);
    const int rows = MIN(renderer_band_rows(renderer), size.height);
    const int top = (size.height - 1) % rows + 1;
    uint8_t *memory =
        allocate(b->arena->log, (size_t)size.width * (size_t)top, pixel_size(PIXELS_U8));
    const Picture band = picture_bottom_up(memory, size.width, top, PIXELS_U8);
    const bool drawn = memory && renderer_draw(renderer, &band, 0) && renderer_collect(renderer);
    free(memory);
    return drawn;
}

static bool run_frame(Bench *b, Renderer *renderer, int64_t frame, bool is_asked) {
    const Scene *scene = b->scene;
    const Rational time = is_asked && is_given(scene->settings.time)
                              ? ratio_add(scene->start, scene->settings.time)
                              : scene_time(scene, frame);
    b->frame = frame;
    b->is_asked = is_asked;
    b->saw_image = false;
    return renderer_seek(renderer, frame, time) && (!is_asked || draw(b, renderer));
}

void bench_run(Bench *b, Renderer *renderer, FrameList frames) {
    Log *log = b->arena->log;
    const int64_t count = frames_count(frames), last = frames_at(frames, count - 1);
    const bool stateful = b->scene->stateful;
    b->onlooker = (Onlooker){before_pass, after_buffer};
    b->guards = NEW_ARRAY(b->arena, Guard, bench_pass_count(b));
    renderer_set_onlooker(renderer, &b->onlooker);
    for (int64_t done = 0, step = 0; done < count; step++) {
        const int64_t asked = frames_at(frames, done), frame = stateful ? step : asked;
        if (!run_frame(b, renderer, frame, frame == asked)) break;
        done += frame == asked;
        if (stateful && frame < last)
            log_event(log, (sv_event){SV_EVENT_PROGRESS, "simulating", frame + 1, .total = last});
    }
    renderer_set_onlooker(renderer, NULL);
    if (!may_continue(log)) arena_escape(b->arena);
}

int bench_pass_count(const Bench *b) { return scene_passes(b->arena, b->scene).count; }

/* ---- Building ---- */

typedef struct {
    Bench *bench;
    Probed *probed;
    void (*work)(void *context);
    void *context;
} Errand;

static void in_own_arena(void *context) {
    const Errand *e = context;
    arena_try(&e->probed->arena, e->work, e->context);
}

static void on_pool(void *context, int task, int worker) {
    (void)task, (void)worker;
    const uint64_t mode = flush_denormals();
    arena_try(((Errand *)context)->bench->arena, in_own_arena, context);
    restore_denormals(mode);
}

/* Lowering and interpreting need a pool's deep stack, and its watch for a cancellation. The work
 * may reject through either arena. */
static void run_errand(Errand errand) {
    const Bench *b = errand.bench;
    if (!pool_run(b->bound.device->pool, b->arena->log, 1, on_pool, &errand))
        arena_escape(b->arena);
}

static void release_probed(void *probed) { arena_free(&((Probed *)probed)->arena); }

Probed *probed_new(Arena *arena) {
    Probed *probed = NEW(arena, Probed);
    probed->arena.log = arena->log;
    return *arena_defer(arena, release_probed) = probed;
}

static const Shading *shading_of(const Bench *b) { return native_shading(b->bound.device); }

typedef struct {
    const Bench *bench;
    Probed *probed;
    Probing probing;
} Preparing;

/* A kernel that is amended is to run as a render's does. Another is run once, so it gets the
 * narrowest gang, which is the quickest to compile. */
static void build(const Preparing *job) {
    const NativeProgram *plain = shading_of(job->bench)->program;
    const int bindings = plain->order.pass->bindings.count;
    Probed *p = job->probed;
    Arena *arena = &p->arena;
    arena_free(arena);
    p->program.kernel = NULL;
    p->floats = memcpy(NEW_ARRAY(arena, bool, bindings), plain->order.floats, (size_t)bindings);
    KernelOrder order = plain->order;
    order.probes = job->probing.probes;
    bool declined = false;
    Kernel *kernel =
        lower_pass(arena, &order, survey_tree(arena, order.pass->fragment->tree, &declined));
    if (job->probing.amend) job->probing.amend(order.probes, arena, kernel);
    if (job->probing.interpreted || plain->isa == ISA_NONE)
        p->program.code = (MachineCode){NULL, QUAD, kernel->planes};
    else
        p->program.code =
            jit_compile(arena, kernel, plain->isa,
                        job->probing.amend ? plain->code.gang : isa_rows[plain->isa].lanes);
    p->program.kernel = kernel;
    p->frame = NEW_ARRAY(arena, Word, kernel->frame_words);
    if (job->probing.interpreted) p->quad = NEW_ARRAY(arena, Word, program_work_words(&p->program));
}

static void prepare(void *context) {
    const Preparing *job = context;
    const Probed *p = job->probed;
    const Shading *shading = shading_of(job->bench);
    const KernelOrder *order = &shading->program->order;
    if (!p->program.kernel ||
        memcmp(p->floats, order->floats, (size_t)order->pass->bindings.count) != 0)
        build(job);
    kernel_prepare(p->program.kernel, job->bench->bound.inputs.numbers, shading->images, p->frame);
}

void probed_prepare(Bench *b, Probed *probed, Probing probing) {
    run_errand((Errand){b, probed, prepare, &(Preparing){b, probed, probing}});
}

/* ---- Shading ---- */

/* Readies a work area for the gang with this corner. As in a render, quads beyond the picture
 * repeat the last one that is in it. */
static void place_gang(const Bench *b, const Probed *p, Word *work, Point corner, Gang *gang) {
    const Size size = b->bound.size;
    const int count = p->program.code.gang, across = gang_shape(count).width / 2;
    gang->work = work;
    gang->size = count;
    memset(work, 0, sizeof *work * (size_t)count * (size_t)p->program.kernel->planes);
    work[ARGUMENT_FACE].i = corner.face;
    for (int lane = 0; lane < count; lane++) {
        const int x = corner.x + 2 * (lane / 4 % across), y = corner.y + 2 * (lane / 4 / across);
        const Point at = {MIN(x, (size.width - 1) & ~1) + (lane & 1),
                          MIN(y, (size.height - 1) & ~1) + (lane >> 1 & 1), corner.face};
        gang->points[lane] = at;
        gang->inside[lane] = MAX(x, at.x) < size.width && MAX(y, at.y) < size.height;
        work[PLANE_X * count + lane].f = (float)at.x + 0.5F;
        work[PLANE_Y * count + lane].f = (float)at.y + 0.5F;
    }
}

typedef struct {
    Bench *bench;
    const Probed *probed;
    const Trips *trips;
    GangVisit *visit;
    void *context;
    Size shape;
    int rows; /* of gangs, in a face */
    pthread_mutex_t lock;
    atomic_int stuck_row; /* the lowest with an endless loop, so that threads change no answer */
} Sweep;

static void see_gang(Sweep *s, const Gang *gang, int row) {
    pthread_mutex_lock(&s->lock);
    for (int lane = 0; s->trips && lane < gang->size && row < s->stuck_row; lane++) {
        const Node *loop =
            endless_loop(s->trips, s->probed->program.kernel, gang->work + lane, gang->size);
        if (!loop || !gang->inside[lane]) continue;
        s->bench->endless = (Endless){loop, gang->points[lane]};
        s->stuck_row = row;
    }
    if (s->visit) s->visit(s->context, gang);
    pthread_mutex_unlock(&s->lock);
}

static void sweep_row(void *context, int row, int worker) {
    enum { ALIGNMENT = 64 };
    (void)worker;
    Sweep *s = context;
    const Bench *b = s->bench;
    const NativeProgram *program = &s->probed->program;
    Log *log = b->arena->log;
    const size_t size = (program_work_words(program) * sizeof(Word) / ALIGNMENT + 1) * ALIGNMENT;
    Word *work = aligned_alloc(ALIGNMENT, size);
    if (!work) {
        fail_memory(log);
        return;
    }
    memset(work, 0, size);
    const uint64_t mode = flush_denormals();
    Gang gang;
    for (Point at = {0, row % s->rows * s->shape.height, row / s->rows};
         at.x < b->bound.size.width && row < s->stuck_row && log->status == SV_OK;
         at.x += s->shape.width) {
        place_gang(b, s->probed, work, at, &gang);
        program_run(program, s->probed->frame, shading_of(b)->images, work, &log->status);
        see_gang(s, &gang, row);
    }
    restore_denormals(mode);
    free(work);
}

void sweep(Bench *b, const Probed *probed, const Trips *trips, GangVisit *visit, void *context) {
    b->is_guarded |= trips != NULL;
    const Size shape = gang_shape(probed->program.code.gang);
    const int rows = (b->bound.size.height + shape.height - 1) / shape.height;
    Sweep s = {b, probed, trips, visit, context, shape, rows, PTHREAD_MUTEX_INITIALIZER, INT32_MAX};
    if (!pool_run(b->bound.device->pool, b->arena->log, rows * pass_faces(b->bound.pass), sweep_row,
                  &s))
        arena_escape(b->arena);
}

typedef struct {
    const Bench *bench;
    const Probed *probed;
    Observer *observer;
} QuadRun;

static void interpret_quad(void *context) {
    const QuadRun *run = context;
    const Probed *p = run->probed;
    const Kernel *kernel = p->program.kernel;
    interpret_observed(kernel, p->quad + (ptrdiff_t)QUAD * kernel->planes, p->frame,
                       shading_of(run->bench)->images, p->quad, &run->bench->arena->log->status,
                       run->observer);
}

Gang run_quad(Bench *b, Probed *probed, Point point, Observer *observer) {
    Gang quad;
    place_gang(b, probed, probed->quad, (Point){point.x & ~1, point.y & ~1, point.face}, &quad);
    run_errand((Errand){b, probed, interpret_quad, &(QuadRun){b, probed, observer}});
    return quad;
}
