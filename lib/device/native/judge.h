/* glslang judges whether a shader is valid GLSL, as a driver would. */
#pragma once

#include "glsl/glsl.h"

/* Rejects with its errors, at their places in the user's files. */
void judge_unit(Arena *arena, const GlslUnit *unit);
