/* A kernel as text. */
#pragma once

#include "device/native/ir/ir.h"

const char *kernel_dump(Arena *arena, const Kernel *kernel);
