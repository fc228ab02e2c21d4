#include "render/plan.h"

#include <math.h>

enum {
    /* Below this a frame is one block, and too small for the audit to tell anything. */
    SMALLEST_ADAPTIVE = BLOCK * BLOCK,
    /* A shader this short costs less than the work around each draw. */
    MOST_FUSED_OPERATIONS = 2400,
    /* A whole grid this short costs about as much as its centres and the search for edges. */
    SEARCH_OPERATIONS = 900,
    SAMPLE_OPERATIONS = 16, /* what main() adds to each sample */
};

static bool takes_derivatives(const Pass *pass) {
    bool mipmaps = false;
    EACH (binding, pass->bindings)
        mipmaps |= binding->uniform.used && binding->texture && binding->filter == FILTER_MIPMAP;
    return pass->fragment->cost.differentiates ||
           (mipmaps && pass->fragment->cost.samples_implicitly);
}

/* Offsets are rounded so that adding one to any pixel's coordinate is exact in a float. The sum
 * then cannot depend on how a tile splits it. */
static void place_samples(SamplePlan *s, Size frame) {
    const double steps = ldexp(1, 22 - ilogb(MAX(frame.width, frame.height) + 2));
    for (int sample = 0; sample < s->grid * s->grid; sample++) {
        const int cells[] = {sample % s->grid, sample / s->grid};
        for (int i = 0; i < 2; i++)
            s->offsets[sample][i] =
                (float)(round(((cells[i] + 0.5) / s->grid - 0.5) * steps) / steps);
    }
}

SamplePlan plan_samples(const Scene *scene, PixelType type, bool unclamped) {
    const Settings *settings = &scene->settings;
    const GlslUnit *unit = scene->image->fragment;
    const int samples = scene->samples * scene->samples;
    SamplePlan s = {.grid = scene->samples,
                    .draws = MAX(samples, settings->motion_blur),
                    .alpha = settings->alpha == SWITCH_ON,
                    .clamped = !unclamped,
                    .in_quads = takes_derivatives(scene->image)};
    s.linear = settings->linear == SWITCH_ON && s.draws > 1;
    s.premultiplied = s.alpha && s.draws > 1;
    s.type = s.linear || s.premultiplied ? PIXELS_F32 : type;
    /* --sampling full stays the plain sum, which the quicker ways are measured against. */
    const bool may_save = samples > 1 && settings->sampling != SAMPLING_FULL &&
                          settings->motion_blur <= 1 && !scene->image->vertex;
    const double operations = (unit->cost.operations + SAMPLE_OPERATIONS) * samples;
    s.fused = may_save && settings->no_optimise != SWITCH_ON &&
              settings->no_rewrites != SWITCH_ON && unit->cost.iterations == 0 &&
              !unit->cost.discards && operations <= MOST_FUSED_OPERATIONS;
    /* The search for edges sees values up to 1 only. */
    s.adaptive = may_save && s.clamped && !(s.fused && operations <= SEARCH_OPERATIONS) &&
                 (int64_t)scene->size.width * scene->size.height > SMALLEST_ADAPTIVE;
    place_samples(&s, scene->size);
    return s;
}

static int common_divisor(int a, int b) { return b ? common_divisor(b, a % b) : a; }

/* Neighbouring samples get distant moments, by a golden-ratio stride through them. Where the
 * moments do not divide the draws, every draw gets one of its own, so that all weigh the same. */
Moment blurred_moment(const Scene *scene, const SamplePlan *plan, Moment moment, int draw) {
    const Settings *settings = &scene->settings;
    const int draws = plan->draws;
    const int moments = draws % settings->motion_blur ? draws : settings->motion_blur;
    int stride = (int)lround(moments * 0.618);
    while (common_divisor(stride, moments) != 1) stride++;
    const Rational shutter =
        ratio(llround((settings->shutter > 0 ? settings->shutter : 0.5) * 1e6), 1000000);
    const Rational part = ratio(2 * (draw * stride % moments) + 1 - moments, 2 * (int64_t)moments);
    moment.time = ratio_add(moment.time, ratio_mul(ratio_mul(part, shutter), scene->step));
    return moment;
}

int numbers_of(const Pass *pass) {
    int count = 0;
    EACH (value, pass->values) count += value_count(value);
    return count;
}

int moments_of(const Scene *scene, const SamplePlan *plan, const Pass *pass) {
    return pass->kind == PASS_IMAGE && scene->settings.motion_blur > 1 ? plan->draws : 1;
}
