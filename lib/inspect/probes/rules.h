/* What can go wrong in a shader, and the conditions for it in terms of the IR. */
#pragma once

#include "inspect/probes/operation.h"

typedef enum {
    RULE_FINITE, /* finite operands give a finite result */
    /* What GLSL leaves undefined. */
    RULE_POW,
    RULE_NORMALIZE,
    RULE_SMOOTHSTEP,
    RULE_CLAMP,
    RULE_ATAN,
    RULE_DIVISION,
    RULE_REMAINDER,
    RULE_SHIFT,
    RULE_CONVERSION,
    RULE_TEXEL,
    RULE_DERIVATIVE,
    RULE_MIPMAP,
    RULE_INDEX,
    RULE_UNSET,
    /* Sound code often hands on what is not set, so these count only if the colour depends on it.
     */
    RULE_UNSET_COPY,
    RULE_UNSET_OUT,
    RULE_NO_RETURN,
    RULE_COUNT
} Rule;

typedef struct {
    const char *name;
    const char *complaint; /* follows the operation and its operands */
} RuleRow;

static inline bool counts_only_if_used(Rule rule) { return rule >= RULE_UNSET_COPY; }

extern const RuleRow rule_rows[RULE_COUNT];

typedef struct {
    Rule rule;
    Instr *where; /* a bool for each pixel */
} Breach;
enum { MOST_BREACHES = 2 };

/* The undefined cases of an operation. Returns how many it has. `presence` is an array that holds
 * 1.0, so that only the pixels which are running load that from it. */
int find_breaches(Lowering *l, const Operation *operation, uint32_t presence,
                  Breach breaches[MOST_BREACHES]);
/* False if it can only pass on a NaN or an infinity. */
bool may_overflow(const Operation *operation);
/* Where it makes one from finite operands. */
Instr *overflows(Ir *ir, const Operation *operation);
Instr *is_outside(Ir *ir, Instr *index, int length);
Instr *is_finite(Ir *ir, Instr *value);
