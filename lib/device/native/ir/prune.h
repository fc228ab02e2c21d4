/* Removes what no output depends on: values, phis, results, regions, calls and routines. */
#pragma once

#include "device/native/ir/ir.h"

void prune_dead_code(Arena *arena, Kernel *kernel);
