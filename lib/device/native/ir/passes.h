/* The passes over a finished kernel, each in the file of its name. */
#pragma once

#include "device/native/ir/ir.h"

/* Runs them all, and verifies the kernel before and after. */
void kernel_settle(Arena *arena, Kernel *kernel);
