/* Checks that a kernel keeps the rules of ir.h. A breach is a fault of ours, and rejects. */
#pragma once

#include "device/native/ir/ir.h"

void kernel_verify(Arena *arena, const Kernel *kernel);
