#include "inspect/profile.h"

#include "inspect/census.h"
#include "inspect/probes/costs.h"
#include "inspect/wording.h"

typedef struct {
    const Pass *pass;
    Checker counter;
    Costs costs;
    Probed *counted, *costed;
    int row; /* among the shares' passes */
} PassProfile;

typedef struct {
    Bench bench;
    Profile profile;
    PassProfile *passes;

    /* Of the pass that is running. */
    PassProfile *pass;
    Arena *scratch;
    LoopTrips *loops;
    double *runs; /* for each stretch */
    float *heat;  /* or NULL */
} Profiling;

void *large_memory(Arena *arena, Size size, size_t pixel) {
    void **owner = arena_defer(arena, free);
    *owner = allocate(arena->log, (size_t)size.width * (size_t)size.height, pixel);
    if (!*owner) arena_escape(arena);
    return *owner;
}

/* ---- Trips ---- */

static void count_gang_trips(void *context, const Gang *gang) {
    const Profiling *p = context;
    const Kernel *kernel = p->pass->counted->program.kernel;
    LoopTrips *sum = p->loops;
    EACH (loop, p->pass->counter.trips.loops) {
        for (int lane = 0; lane < gang->size; lane++) {
            if (!gang->inside[lane]) continue;
            sum->entries += gang_plane(gang, tally_plane(kernel, loop->entries))[lane].u;
            sum->trips += gang_plane(gang, tally_plane(kernel, loop->trips))[lane].u;
            sum->most = MAX(sum->most, gang_plane(gang, tally_plane(kernel, loop->most))[lane].u);
        }
        sum++;
    }
}

static void count_trips(Profiling *p) {
    Bench *b = &p->bench;
    const Trips *trips = &p->pass->counter.trips;
    probed_prepare(b, p->pass->counted, (Probing){.probes = &p->pass->counter.probes});
    p->loops = NEW_ARRAY(p->scratch, LoopTrips, trips->loops.count);
    sweep(b, p->pass->counted, trips, count_gang_trips, p);
    for (int i = 0; i < trips->loops.count; i++) {
        if (p->loops[i].entries == 0) continue;
        LoopTrips *sum = loop_trips(&p->profile.shares, trips->loops.at[i].node->place);
        sum->entries += p->loops[i].entries;
        sum->trips += p->loops[i].trips;
        sum->most = MAX(sum->most, p->loops[i].most);
    }
}

/* ---- Work ---- */

static void count_gang_work(void *context, const Gang *gang) {
    const Profiling *p = context;
    const Costs *costs = &p->pass->costs;
    int inside = 0;
    for (int lane = 0; lane < gang->size; lane++) {
        const Point at = gang->points[lane];
        inside += gang->inside[lane];
        if (p->heat && gang->inside[lane])
            p->heat[(size_t)at.y * (size_t)p->bench.bound.size.width + (size_t)at.x] +=
                gang_plane(gang, costs->work_plane)[lane].f;
    }
    for (int i = 0; i < costs->stretches.count; i++)
        p->runs[i] += (double)gang_plane(gang, costs->stretches.at[i].plane)->u * inside;
}

/* A buffer of another size is stretched over the picture, and keeps its total. */
static void add_heat(const Profiling *p) {
    const Size from = p->bench.bound.size, to = p->bench.scene->size;
    const float scale = (float)((double)from.width * from.height / to.width / to.height);
    float *heat = p->profile.heat;
    for (int64_t y = 0; y < to.height; y++)
        for (int64_t x = 0; x < to.width; x++)
            *heat++ +=
                scale *
                p->heat[y * from.height / to.height * from.width + x * from.width / to.width];
}

static void share_out(Profiling *p, const Work *work) {
    Shares *shares = &p->profile.shares;
    shares->total += work->total;
    shares->passes.at[p->pass->row].work += work->total;
    EACH (each, work->places) {
        *line_work(shares, each->place) += each->work;
        if (each->function) function_work(shares, each->function)->own += each->work;
    }
    EACH (function, p->pass->pass->fragment->tree->functions)
        if (work->with_calls[(*function)->id] > 0)
            function_work(shares, *function)->with_calls += work->with_calls[(*function)->id];
}

static void amend(Probes *probes, Arena *arena, Kernel *kernel) {
    add_counters((Costs *)probes, arena, kernel);
}

static void count_work(Profiling *p) {
    Bench *b = &p->bench;
    PassProfile *pass = p->pass;
    probed_prepare(b, pass->costed, (Probing){&pass->costs.probes, .amend = amend});
    p->runs = NEW_ARRAY(p->scratch, double, pass->costs.stretches.count);
    p->heat = p->profile.heat && b->frame == b->kept_frame
                  ? large_memory(p->scratch, b->bound.size, sizeof *p->heat)
                  : NULL;
    sweep(b, pass->costed, NULL, count_gang_work, p);
    if (p->heat) add_heat(p);
    const Work work = weigh(&pass->costs, p->scratch, pass->costed->program.kernel,
                            pass->pass->fragment->tree, p->runs);
    share_out(p, &work);
}

static void before_pass(Bench *b) {
    Profiling *p = (Profiling *)b;
    const Pass *pass = b->bound.pass;
    if (!b->is_asked || (b->scene->settings.pass && pass != b->scene->subject)) return;
    Shares *shares = &p->profile.shares;
    p->pass = &p->passes[b->bound.inputs.pass];
    if (!p->pass->pass) {
        *p->pass = (PassProfile){pass,
                                 checker_for(CHECKER_COUNTS, NULL, -1),
                                 costs_for(channels_of(b)),
                                 probed_new(b->arena),
                                 probed_new(b->arena),
                                 shares->passes.count};
        PUSH(b->arena, shares->passes, (PassWork){.name = name_of_pass(pass)});
    }
    if (pass->fragment->cost.loops) count_trips(p);
    if (!b->endless.loop) count_work(p);
    arena_free(p->scratch);
}

Profile profile_scene(Arena *arena, const Scene *scene, Renderer *renderer, FrameList frames) {
    const Size size = scene->size;
    const int64_t count = frames_count(frames);
    Profiling *p = NEW(arena, Profiling);
    Profile *profile = &p->profile;
    profile->shares = (Shares){arena, .pixels = (double)size.width * size.height * (double)count};
    profile->frame = frames_at(frames, count / 2);
    if (scene->settings.heatmap || scene->settings.report) {
        profile->heat = large_memory(arena, size, sizeof *profile->heat);
        profile->picture = picture_bottom_up(large_memory(arena, size, pixel_size(PIXELS_U8)),
                                             size.width, size.height, PIXELS_U8);
    }
    p->bench = (Bench){.arena = arena,
                       .scene = scene,
                       .before_pass = before_pass,
                       .picture = profile->picture,
                       .kept_frame = profile->frame};
    p->passes = NEW_ARRAY(arena, PassProfile, bench_pass_count(&p->bench));
    p->scratch = arena_child(arena);
    bench_run(&p->bench, renderer, frames);
    if (p->bench.endless.loop)
        reject_at(arena, SV_DIFFERENT, p->bench.endless.loop->place, "%s",
                  endless_complaint(arena).message);
    shares_sort(&profile->shares);
    return *profile;
}
