#include "inspect/census.h"

#include <math.h>

int channels_of(const Bench *b) {
    return b->bound.pass->kind == PASS_IMAGE && b->scene->settings.alpha != SWITCH_ON ? 3 : 4;
}

bool is_spoiled(const Bench *b, float value) {
    const RenderTarget *target = b->bound.pass->target;
    return !(fabsf(value) < (target && target->texels == TEXELS_HALF ? 65520 : INFINITY));
}

static uint32_t lot_of(Point at) {
    uint32_t lot = ((uint32_t)at.x << 16 | (uint32_t)at.y) + (uint32_t)at.face * 0x9e3779b9U + 1;
    for (int round = 0; round < 2; round++) lot = (lot ^ lot >> 16) * 0x45d9f3bU;
    return lot ^ lot >> 16;
}

static void offer(Examples *examples, const Example *example) {
    int at = examples->count;
    if (at == MOST_EXAMPLES && examples->at[--at].lot < example->lot) return;
    examples->count = at + 1;
    for (; at && examples->at[at - 1].lot > example->lot; at--)
        examples->at[at] = examples->at[at - 1];
    examples->at[at] = *example;
}

typedef struct {
    const Bench *bench;
    const Checker *checker;
    const Kernel *kernel;
    Census census;
} Counting;

static void count_pixel(Counting *c, const Gang *gang, int lane) {
    Example example = {gang->points[lane], .lot = lot_of(gang->points[lane])};
    for (int i = 0; i < 4; i++) example.color[i] = gang_plane(gang, PLANE_COLOR + i)[lane].f;
    bool spoiled = false;
    for (int i = 0; i < channels_of(c->bench); i++) {
        if (!is_spoiled(c->bench, example.color[i])) continue;
        spoiled = true;
        offer(&c->census.spoiled[i], &example);
    }
    c->census.spoiled_pixels += spoiled;
    for (int word = 0; word < c->checker->flags.count; word++) {
        uint32_t flags =
            gang_plane(gang, tally_plane(c->kernel, c->checker->flags.at[word]))[lane].u;
        for (; flags; flags &= flags - 1) {
            CheckCount *count = &c->census.checks[word * CHECKS_A_WORD + __builtin_ctz(flags)];
            count->pixels++;
            offer(&count->any, &example);
            if (spoiled) offer(&count->spoiled, &example);
        }
    }
}

static void count_gang(void *context, const Gang *gang) {
    for (int lane = 0; lane < gang->size; lane++)
        if (gang->inside[lane]) count_pixel(context, gang, lane);
}

Census take_census(Bench *b, Arena *arena, Checker *checker, Probed *probed) {
    probed_prepare(b, probed, (Probing){.probes = &checker->probes});
    const int count = checker->checks->list.count;
    Counting c = {b, checker, probed->program.kernel,
                  .census = {NEW_ARRAY(arena, CheckCount, count), .check_count = count}};
    sweep(b, probed, &checker->trips, count_gang, &c);
    return c.census;
}
