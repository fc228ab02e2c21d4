/* The rewrites, one to a file. rewrite.c runs them, in this order. Each takes a typed tree and
 * leaves one, and passes over what has no type. */
#pragma once

#include "glsl/syntax/tree.h"

void connect_inputs(Tree *tree, Strings varyings); /* inputs.c */
void clamp_indices(Tree *tree);                    /* indices.c */
void use_safe_builtins(Tree *tree);                /* safe_builtins.c */
void saturate_unsigned(Tree *tree);                /* unsigned.c */
void define_integer_division(Tree *tree);          /* integer_division.c */
void multiply_by_reciprocals(Tree *tree);          /* reciprocals.c */
void add_missing_returns(Tree *tree);              /* returns.c */
void zero_variables(Tree *tree);                   /* zeroing.c */
void defer_globals(Tree *tree);                    /* globals.c */
void quicken_sines(Tree *tree);                    /* sines.c */
/* Undoes that, for a device that moves code first. */
void restore_sines(Tree *tree);
