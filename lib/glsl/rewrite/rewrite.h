/* Tree to tree: makes every result defined, and the same on every device. */
#pragma once

#include "glsl/syntax/tree.h"

typedef struct {
    Strings varyings; /* what the pass's vertex shader passes on */
    bool as_browsers; /* define what browsers define; docs/dialects.md has the list */
    bool optimise;
} RewriteOptions;

void rewrite_tree(Tree *tree, RewriteOptions options);
