/* Finds reads of variables that have not been set. */
#pragma once

#include "device/native/lower/probes.h"
#include "glsl/syntax/usage.h"

/* A variable that is declared with no value has an array beside it. The last word counts the times
 * that it was declared, and each other holds that count as it was when its scalar was last set. So
 * a declaration costs one store, however long the variable. */
typedef struct {
    Usage usage;
    int *arrays; /* for each symbol: its array plus 1, or 0 */
} Unset;

void unset_see(Unset *unset, Lowering *l, const Sight *sight);
/* For each scalar that is read or copied, where it has not been set. No scalars if that cannot be.
 */
Scalars unset_scalars(const Unset *unset, Lowering *l, const Sight *read);
