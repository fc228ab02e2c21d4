/* Finds the values that are the same for all of a gang, and the blocks that it leaves together. */
#pragma once

#include "device/native/ir/ir.h"

void find_rates(Arena *arena, Kernel *kernel);
