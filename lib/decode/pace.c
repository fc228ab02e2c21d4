#include "decode/pace.h"

#include <math.h>

/* Seconds: ITU-R BT.1359's least for sound that is seen to be early. */
#define LONGEST_SHIFT 0.045

/* The rates of television are only ever aimed at, and never chosen for room. */
static const Rational usual_rates[] = {
    {1, 1},  {2, 1},   {5, 1},         {10, 1},  {12, 1},  {15, 1}, {20, 1},       {24000, 1001},
    {24, 1}, {25, 1},  {30000, 1001},  {30, 1},  {48, 1},  {50, 1}, {60000, 1001}, {60, 1},
    {90, 1}, {100, 1}, {120000, 1001}, {120, 1}, {144, 1}, {240, 1}};

int compare_stamps(const void *a, const void *b) {
    const int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

bool pace_at(Stamps stamps, Rational fps, int64_t *frames) {
    const double tick = ratio_value(stamps.tick), rate = ratio_value(fps);
    int64_t frame = -1;
    for (int i = 0; i < stamps.count; i++) {
        const double time = (double)(stamps.at[i] - stamps.at[0]) * tick;
        frame = MAX(frame + 1, llround(time * rate));
        if (fabs((double)frame / rate - time) > LONGEST_SHIFT) return false;
        if (frames) frames[i] = frame;
    }
    return true;
}

/* The mean over the intervals that are near the median, which leaves out gaps and bursts. */
static double typical_rate(Arena *arena, Stamps stamps) {
    const int count = stamps.count - 1;
    Arena *scratch = arena_child(arena);
    int64_t *intervals = NEW_ARRAY(scratch, int64_t, count);
    for (int i = 0; i < count; i++) intervals[i] = stamps.at[i + 1] - stamps.at[i];
    qsort(intervals, (size_t)count, sizeof *intervals, compare_stamps);
    const int64_t median = intervals[(count - 1) / 2];
    double ticks = 0, pictures = 0;
    for (int i = 0; i < count; i++) {
        if (2 * llabs(intervals[i] - median) > median) continue;
        ticks += (double)intervals[i];
        pictures++;
    }
    arena_free(scratch);
    return pictures / ticks / ratio_value(stamps.tick);
}

Rational nominal_rate(Arena *arena, Stamps stamps) {
    const double typical = typical_rate(arena, stamps);
    const Rational *rate = usual_rates, *last = usual_rates + COUNT(usual_rates) - 1;
    while (rate < last && ratio_value(rate[0]) + ratio_value(rate[1]) < 2 * typical) rate++;
    if (pace_at(stamps, *rate, NULL)) return *rate;
    /* A phone's clock may run a little fast, which adds up over minutes. */
    if (rate->den > 1 && pace_at(stamps, rate[1], NULL)) return rate[1];
    if (typical > 1 && typical < 1.1 * ratio_value(*rate)) {
        const Rational measured = ratio((int64_t)ceil(100 * typical), 100);
        if (pace_at(stamps, measured, NULL)) return measured;
    }
    while (rate < last && (rate->den > 1 || !pace_at(stamps, *rate, NULL))) rate++;
    return *rate;
}
