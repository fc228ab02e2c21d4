/* Lowers `x += y` and its kin, so that no rewrite and no device has to know them. */
#pragma once

#include "glsl/syntax/tree.h"

/* Returns `target = target op value`, after any indices with side effects have been assigned to
 * temporaries. Their declarations are added to `temporaries`, at that `scope`. */
Node *lower_compound(Tree *tree, Operator op, Place place, Node *target, Node *value,
                     Chain *temporaries, int scope);
