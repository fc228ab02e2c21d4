/* The frame: the values that are worked out once for all pixels, and the tables. */
#pragma once

#include "device/native/ir/ir.h"

/* Compiled code may read a short table as whole vectors. */
enum { TABLE_OVERRUN = 16 };

void lay_out_frame(Arena *arena, Kernel *kernel);
/* Fills in the kernel's `frame_words`. Denormals must be flushed. */
void kernel_prepare(const Kernel *kernel, const double *numbers, const ImageView *images,
                    Word *frame);

/* For a value that is fixed. */
static inline Word fixed_word(const Instr *value, const Word *frame) {
    return is_constant(value) ? constant_of(value) : frame[value->slot];
}
/* What IR_TABLE and IR_TEXEL give. */
Word read_indexed(const Kernel *kernel, const Instr *read, uint32_t index, const Word *frame,
                  const ImageView *images);
