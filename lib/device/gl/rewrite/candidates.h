/* Finds the steady expressions that are worth hoisting. A function that is given a steady argument
 * is copied for that call, so that the parameter is steady inside the copy. */
#pragma once

#include "glsl/syntax/steady.h"

typedef struct {
    Node *node;
    double saving; /* operations for each pixel */
} Candidate;
typedef LIST(Candidate) Candidates;

/* Best first. `measures` are the judge's, and take in the copies. */
Candidates find_candidates(Tree *tree, Measures *measures, Judge *judge);
