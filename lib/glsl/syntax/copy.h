/* Copies of trees, for a device to rewrite. A copy's symbols and functions have the same ids. */
#pragma once

#include "glsl/syntax/tree.h"

Tree *tree_copy(Arena *arena, const Tree *tree);
/* The same, but with no nodes: no globals, and no function's body. */
Tree *tree_copy_names(Arena *arena, const Tree *tree);
/* The node and all below it, using the symbols and functions that have their ids in `into`. */
Node *node_copy(Tree *into, const Node *node);
