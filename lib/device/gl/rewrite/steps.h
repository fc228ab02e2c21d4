/* The rewrites for drivers' sake, one to a file. code.c runs them, in this order. */
#pragma once

#include "glsl/syntax/measure.h"

/* Returns a tree for the vertex stage, whose sv_start() computes what was hoisted, or NULL. The
 * measures take in the functions that it adds. */
Tree *hoist(Tree *tree, Measures *measures);             /* hoist.c */
void guard_loops(Tree *tree);                            /* loop_exits.c */
void rotate_loops(Tree *tree, const Measures *measures); /* loop_rotation.c */
void lift_nested_continues(Tree *tree);                  /* nested_switches.c */
void hide_zero_divisors(Tree *tree);                     /* divisors.c */
void keep_written_order(Tree *tree);                     /* precise.c */

/* Starts the loop's body with an exit that is never taken. `never` is the prelude's sv_never. */
void add_first_exit(Tree *tree, Node *loop, Symbol *never);
