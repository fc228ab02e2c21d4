/* What record.c writes for each kernel, and replay.c reads. */
#pragma once

#include "device/native/ir/memory.h"

enum { MOST_IMAGES = 32, INPUTS = 3 };

/* It is followed by the frame, each image's texels, each pixel's inputs, and each one's result. */
typedef struct {
    int gang, planes, frame_words, pixels;
    Plane inputs[INPUTS], output;
    IrType type; /* of the results */
    IrOp op;     /* if the kernel is that alone; else IR_OP_COUNT */
    ImageView images[MOST_IMAGES];
    size_t image_bytes[MOST_IMAGES];
} Recording;
