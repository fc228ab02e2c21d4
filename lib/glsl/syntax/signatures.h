/* Fits a call's arguments to the signatures of a built-in function.
 *
 * A signature is "result:parameters", with a space before the next. Each type is a letter, after
 * '&' if it is written to. A digit after a letter gives its number of components.
 *
 *   b i u f d v   bool, int, uint, float, double, void
 *   B I U F       the same, with N components; the arguments decide N, and K
 *   T S           N components and one, of the first of the row's bases that the arguments fit
 *   V W           vectors of that base, with N components and with K
 *   M X Q         matrices of that base: N rows by K columns, its transpose, and N by N
 *   A             like T, but of any base
 *
 * After a sampler `s`, these take their size from its kind:
 *
 *   P J           a coordinate with any layer and reference, and one for projecting
 *   L C           a coordinate with any layer, of floats and of ints
 *   D O           a gradient, and an offset
 *   G H Z         a texel, four gathered values, and the texture's size */
#pragma once

#include "glsl/syntax/tree.h"

enum { MOST_BUILTIN_PARAMETERS = 5 };

typedef struct {
    const Type *result, *parameters[MOST_BUILTIN_PARAMETERS];
    bool exact; /* no argument needs converting */
} Signature;

/* False if no signature fits. */
bool signature_for(Builtin builtin, const Node *arguments, Signature *signature);
