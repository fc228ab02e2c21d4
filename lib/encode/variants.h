/* The ways to encode one film, from the best to the smallest. A single number, the loss, picks one:
 * a file shrinks as it rises. */
#pragma once

#include "encode/palette.h"
#include "encode/setup.h"

/* One encode of the film. */
typedef struct {
    EncoderSetup setup;
    int stride;           /* it takes every so many of the film's frames */
    int64_t frames;       /* of its own */
    int levels;           /* in each channel of an APNG; 0 for all */
    PaletteStyle palette; /* of a GIF */
    const char *summary;  /* for the user */
} Variant;

typedef struct {
    double least, initial;
    double soft,
        softest; /* quality always gives this much before size does, and never more than this */
    double shrinking; /* how much more an animation's size can give; 0 for a video */
    double halving;   /* about how much more halves the file */
    double grain;     /* the least step that matters */
} LossScale;

/* How an animation shares out a loss that quality is not to bear alone. */
typedef struct {
    double softness; /* the loss past which its size gives way */
    int stride;
} Terms;

/* The film as it is encoded with no --max-size. */
Variant plain_variant(const EncoderSetup *setup, int64_t frames, bool dither);
LossScale loss_scale(const Variant *plain);
Variant variant_with_loss(Arena *arena, const Variant *plain, Terms terms, double loss);
/* For a film that is `excess` times too large when quality has given all that it may. */
int stride_for(const Variant *plain, double excess);
/* The bit rate for sound that may take this part of the limit, and the part that a rate takes. */
int sound_share(const Variant *plain, double part);
double sound_part(const Variant *plain, int bit_rate);
