/* Shades rectangles and lists of pixels a gang at a time, on the calling thread. */
#pragma once

#include "device/native/image.h"
#include "device/native/program.h"

/* A program with its inputs. */
typedef struct {
    const NativeProgram *program;
    const Word *frames; /* one for each moment */
    int moments;
    const ImageView *images;
    const Log *log; /* whose status stops it */
} Shading;

/* As near to a square as can be, since neighbours tend to branch alike. Its quads are in rows. */
Size gang_shape(int gang);

/* `work` has program_work_words(). */
void shade_into_rows(const Shading *s, Word *work, Rect rect, Coverage coverage, SampleRows to);
void shade_into_image(const Shading *s, Word *work, Rect rect, const Image *image, int face);
void shade_into_layers(const Shading *s, Word *work, const SampleBatch *batch, uint8_t *layers);
