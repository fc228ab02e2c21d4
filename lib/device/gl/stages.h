/* The text that a driver is given for each stage of a pass. */
#pragma once

#include "device/device.h"
#include "device/gl/rewrite/code.h"

/* The forms in which a pass is compiled. */
typedef enum {
    VARIANT_PLAIN,    /* one sample for each pixel of a rectangle */
    VARIANT_WEIGHTED, /* the same, scaled to be added to a sum */
    VARIANT_PACKED,   /* one sample for each pixel of a list */
    VARIANT_FUSED,    /* the whole grid in one invocation */
    VARIANT_COUNT
} Variant;

typedef struct {
    const Pass *pass;
    const SamplePlan *plan;
    Variant variant;
    int probe; /* the pass's number from 1, or 0 for no probe */
    GlslOrder order;
    bool pipelined;
} Form;

typedef struct {
    const char *text;
    GlslText own;     /* the unit's part of it */
    int lines_before; /* ahead of that */
} StageText;

void pass_texts(Arena *arena, Form form, StageText *vertex, StageText *fragment);
/* The program that draws a share of one surface onto another. */
void adder_texts(Arena *arena, StageText *vertex, StageText *fragment);
/* Every pass as a GPU is given it, for --dump-glsl. */
const char *passes_glsl(Arena *arena, Passes passes, const SamplePlan *plan);
