/* The first half of a scan: compiled code says which checks fail in which pixels. */
#pragma once

#include "inspect/bench.h"

enum { MOST_EXAMPLES = 8 };

typedef struct {
    Point at;
    uint32_t lot;
    float color[4];
} Example;

/* A few of many pixels, drawn by a lot that depends on their place alone. */
typedef struct {
    Example at[MOST_EXAMPLES];
    int count;
} Examples;

typedef struct {
    int64_t pixels;
    Examples any;
    Examples spoiled; /* whose colour is not finite, for whatever reason */
} CheckCount;

typedef struct {
    CheckCount *checks;
    int check_count;
    int64_t spoiled_pixels;
    Examples spoiled[4]; /* by channel */
} Census;

/* Of the bound pass, in `arena`. The checker's mode is CHECKER_FLAGS. */
Census take_census(Bench *bench, Arena *arena, Checker *checker, Probed *probed);
/* How many channels of the bound pass's colour are used. */
int channels_of(const Bench *bench);
/* Whether the value is a NaN or an infinity, or becomes one where the bound pass stores it. */
bool is_spoiled(const Bench *bench, float value);
