/* The cases of `shadervid test`: each `#pragma shadervid-test [NAME] OPTIONS` is one. */
#pragma once

#include "glsl/preprocess/source.h"
#include "options/settings.h"

/* In order. One that has no usable name of its own gets its number, counted from 1. */
Strings case_names(Arena *arena, const Source *source);
/* Applies the case with this number. A shader with no such pragma has one case, which is empty. */
void apply_case(Arena *arena, const Source *source, int number, Settings *settings);
