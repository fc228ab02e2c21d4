/* Runs a kernel plainly, for one quad. It is the oracle for compiled code. */
#pragma once

#include "device/native/ir/ir.h"

enum { QUAD = 4 };

/* How many words `values` must have room for. */
size_t interpreter_words(const Kernel *kernel);
/* As a GangFunction for a gang of four. */
void interpret(const Kernel *kernel, Word *values, const Word *frame, const ImageView *images,
               Word *work, const _Atomic sv_status *status);
