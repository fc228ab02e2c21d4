/* The values of uniforms at a moment. */
#pragma once

#include "scene/scene.h"

/* What one draw sees. */
typedef struct {
    int64_t frame;
    Rational time, delta;
    Rational media_time; /* `time`, except that motion blur does not move it */
    Size resolution;
    bool unclamped; /* the output keeps values beyond 0 and 1 */
} Moment;

/* Fills in value_count() numbers, or this many if that is more. */
enum { FEWEST_FILLED = 16 };
void value_at(const Scene *scene, const Pass *pass, const Value *value, const Moment *moment,
              double *numbers);
