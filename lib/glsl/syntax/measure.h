/* Estimates of what running a piece of code involves, at most. */
#pragma once

#include "glsl/syntax/usage.h"

typedef struct {
    double operations, iterations; /* may be infinite */
    bool loops, discards, differentiates, samples_implicitly;
} Cost;

typedef struct {
    Usage usage;
    LIST(Cost) functions; /* by id */
    Cost sample;          /* of sv_start() and sv_shade() together */
} Measures;

Measures measure(Arena *arena, const Tree *tree);
Cost cost_of(const Measures *measures, const Node *node);
/* How often a for loop runs at most; infinite if that is not plain to see. */
double trip_count(const Measures *measures, const Node *loop);
