/* The lowering tells its probes, if it has any, of what it comes to, and they may add code of their
 * own there. lib/inspect/probes/ has the probes. An ordinary kernel has none, and gains no code. */
#pragma once

#include "device/native/lower/calls.h"
#include "device/native/lower/color.h"
#include "device/native/lower/variables.h"

typedef enum {
    SEEN_START, /* of an attempt, with no node */
    SEEN_NODE,  /* an expression or a statement begins */
    SEEN_NODE_END,
    SEEN_CONSTANT,  /* an expression that the front end has worked out */
    SEEN_OPERATION, /* an operator, a built-in function or a constructor: `operands` and `value` */
    SEEN_INDEX,     /* `value` is the index of a NODE_INDEX */
    SEEN_READ,      /* `value` comes from `reference`; the node may be any expression */
    SEEN_COPY_IN,   /* the same, for the argument of an inout parameter */
    SEEN_COPY_OUT,  /* the same; `reference` is a parameter of the node, a call that has ended */
    /* `value` has gone to `reference`. The node is the target, a NODE_VARIABLE or a NODE_SET. A
     * variable that starts at zero has no scalars. */
    SEEN_WRITE,
    SEEN_CALL,     /* with `passed` */
    SEEN_CALL_END, /* with `passed`, and the result as `value` */
    SEEN_BRANCH,   /* `value` decides a NODE_IF, a NODE_CHOICE or a NODE_SWITCH */
    SEEN_JUMP,     /* with the `value` that it returns */
    SEEN_LOOP,
    SEEN_ROUND, /* the top of a loop that was not unrolled, ahead of its test */
    SEEN_TRIP,  /* a loop's body begins */
    SEEN_LOOP_END,
} SightKind;

typedef struct {
    SightKind kind;
    const Node *node;
    Scalars value;
    const Scalars *operands;
    const Passed *passed;
    const Reference *reference;
} Sight;

struct Probes {
    /* Returns the value to go on with. */
    Scalars (*see)(Probes *probes, Lowering *l, const Sight *sight);
    /* Takes the place of the kernel's outputs. */
    void (*finish)(Probes *probes, Lowering *l, Shaded sample);
};

/* A probe takes a call of one of these as a single operation. */
static inline bool is_our_function(const Function *function) {
    return function->symbol->host || (function->place.source && function->place.source->is_library);
}

static inline Scalars probe(Lowering *l, Sight sight) {
    return l->probes ? l->probes->see(l->probes, l, &sight) : sight.value;
}

static inline void probe_node(Lowering *l, SightKind kind, const Node *node) {
    probe(l, (Sight){.kind = kind, .node = node});
}
