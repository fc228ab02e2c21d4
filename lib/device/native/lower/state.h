/* What the files that turn a typed tree into a kernel share. */
#pragma once

#include "device/native/maths/sample.h"
#include "glsl/syntax/steady.h"

/* A value of any type, as its scalars: a matrix by columns, arrays and structs in order. A sampler
 * is the number of its texture unit, or NO_UNIT if nothing has set it. */
enum { NO_UNIT = -1 };
typedef struct {
    Instr **at;
    int count;
} Scalars;

/* Where a variable is kept. */
typedef struct {
    const Symbol *owner; /* the variable whose place it is; NULL if it has none yet */
    bool in_memory;
    int first; /* its first slot; or its array */
} Home;

typedef LIST(const Symbol *) Symbols;

/* What running some code involves, with all that it calls. */
typedef struct {
    Symbols used, written; /* of those that are declared outside it */
    double size;           /* in operations, roughly, once lowered */
    double expanded;       /* the same, if every call were written out */
    bool calls;
} Effects;

/* A function as a routine. */
typedef struct {
    Instr **key; /* for each input: the fixed value that it was built for, or NULL */
    int inputs;
    const Symbol **shared; /* for each parameter: the variable that it stands for, or NULL */
    Join *routine;
} RoutineVariant;

typedef struct {
    enum { UNSURVEYED, BEING_SURVEYED, SURVEYED } state;
    Effects effects;
} FunctionFacts;

typedef struct {
    int largest; /* of the costs that it has had when written out */
    int fixed_calls;
    LIST(RoutineVariant) variants;
} FunctionUse;

/* What is known of a tree. It lasts over every attempt to lower it. */
typedef struct {
    Arena *arena;
    const Tree *tree;
    Measures measures;
    Judge judge;
    FunctionFacts *functions;
    bool *changes;   /* for each symbol: something sets it after its first value */
    bool *in_memory; /* for each symbol: it is a long array with an index that is not known */
    int *used_stamps, *written_stamps, stamp;
    int depth;
    bool *declined; /* set with a failure that another device may not have */
} Survey;

typedef struct Probes Probes;

typedef struct Lowering Lowering;
struct Lowering {
    Ir *ir;
    Survey *survey;
    Home *homes;          /* for each symbol */
    int *arrays;          /* for each symbol: its array plus 1, once it has had one */
    FunctionUse *uses;    /* for each function */
    TextureUnit *units;   /* for each of the pass's bindings */
    Scalars candidates;   /* room for what one index may choose, used again by each read */
    bool may_move_arrays; /* to memory, for another attempt */
    bool moved_arrays;
    bool in_steady_call;
    int calls_written;
    Probes *probes; /* or NULL */

    /* Where jumps go. */
    Block *on_break, *on_continue, *on_return, *on_discard;
    int result_slot, discarded_slot;

    /* A call is an expression that holds statements. */
    void (*statement)(Lowering *l, const Node *node);
};

static inline Scalars scalars_new(const Lowering *l, int count) {
    return (Scalars){NEW_ARRAY(l->ir->arena, Instr *, count), count};
}

static inline Scalars scalar(const Lowering *l, Instr *value) {
    const Scalars one = scalars_new(l, 1);
    one.at[0] = value;
    return one;
}

/* A scalar stands for a vector of any length. */
static inline Instr *component(Scalars value, int i) { return value.at[value.count == 1 ? 0 : i]; }
