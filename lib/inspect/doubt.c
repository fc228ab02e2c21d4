#include "inspect/doubt.h"

#include <math.h>

static bool differ(const Bench *b, float usual, float other) {
    if (b->bound.pass->kind == PASS_IMAGE)
        return fabsf(fminf(fmaxf(usual, 0), 1) - fminf(fmaxf(other, 0), 1)) > 0.5F / 255;
    return isfinite(usual) != isfinite(other) ||
           fabsf(usual - other) > 1e-4F * fmaxf(fabsf(usual), 0.01F);
}

const Example *changed_example(Bench *b, Probed *doubting, Checks *checks, int check,
                               const Example *examples, int count) {
    Checker doubter = checker_for(CHECKER_DOUBTS, checks, check);
    doubting->program.kernel = NULL;
    probed_prepare(b, doubting, (Probing){&doubter.probes, .interpreted = true});
    for (const Example *each = examples; each < examples + count; each++) {
        const Gang quad = run_quad(b, doubting, each->at, NULL);
        for (int c = 0; c < channels_of(b); c++)
            if (differ(b, each->color[c], gang_plane(&quad, PLANE_COLOR + c)[lane_of(each->at)].f))
                return each;
    }
    return NULL;
}
