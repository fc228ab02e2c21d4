/* How each variable gets its values. */
#pragma once

#include "glsl/syntax/tree.h"

typedef struct {
    Node *first; /* its initialiser, wherever that now stands; NULL for a parameter */
    int writes;  /* the places in the text that may change it after that */
} Use;

typedef struct {
    Arena *arena;
    LIST(Use) by_id;
} Usage;

Usage usage_find(Arena *arena, const Tree *tree);
/* Takes in code that has been added to the tree since. */
void usage_add(Usage *usage, Node *code);
Use use_of(const Usage *usage, const Symbol *variable);
