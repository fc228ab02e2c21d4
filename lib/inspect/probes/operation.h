/* An operator or a function that the shader cannot see into, as its author wrote it. */
#pragma once

#include "device/native/lower/probes.h"

/* The most that a built-in function or one of the prelude's takes. */
enum { MOST_OPERANDS = 5 };

typedef struct {
    const Type *type;
    Scalars value;
} Operand;

typedef struct {
    const Node *node;
    const char *name;
    Operator op;     /* OP_NONE unless it is an operator */
    Builtin builtin; /* BUILTIN_NONE unless it is one */
    Operand operands[MOST_OPERANDS];
    int count;
    Scalars result;
} Operation;

/* A rewrite may have wrapped an operand, as in pow(abs(x), y). These are the wrappers seen so far,
 * each with what was inside it. */
typedef struct {
    const Node *node;
    Scalars value;
} Remembered;
typedef LIST(Remembered) Memory;

void remember(const Lowering *l, Memory *memory, const Node *node, Scalars value);
/* The last value that was remembered for the node; no scalars if there is none. */
Scalars recall(const Memory *memory, const Node *node);
/* What stood there before the rewrites. */
Operand as_written(const Lowering *l, const Memory *memory, const Node *node, Scalars value);

/* False if the node is no operation of the user's. `operands` has one for each child. */
bool read_operation(const Lowering *l, Memory *memory, const Node *node, const Scalars *operands,
                    Scalars result, Operation *operation);
/* Whether each component of the result follows from the same one of each operand. */
bool is_by_component(const Operation *operation);
/* The texture unit that it reads, or -1. */
int unit_of(const Operation *operation);
