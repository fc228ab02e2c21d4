/* What code reads, writes and costs, found from the tree alone. */
#pragma once

#include "device/native/lower/state.h"

/* A function that costs more than this, when written out, is called from its second use on. */
enum { LARGEST_INLINED = 150 };

/* Surveys every function that the shader can come to. */
Survey *survey_tree(Arena *arena, const Tree *tree, bool *declined);
/* Of up to three nodes. Any may be NULL. */
Effects effects_of(Survey *survey, Arena *arena, const Node *a, const Node *b, const Node *c);
bool symbols_have(Symbols symbols, const Symbol *symbol);

/* Gives up on a shader that has something which the engine lacks. */
PRINTF(3) _Noreturn void decline(const Survey *survey, Place place, const char *format, ...);
/* Around each step down the tree, since the stack is not endless. */
void step_down(Survey *survey, const Node *node);
static inline void step_up(Survey *survey) { survey->depth--; }
