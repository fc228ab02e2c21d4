/* The codecs that have a name of ours, and how each is set up. */
#pragma once

#include "encode/setup.h"

typedef struct {
    const char *name;          /* what --codec calls it */
    const char *encoder;       /* FFmpeg's name */
    const char *pixels;        /* a word list of pixel formats, in order of preference */
    const char *options;       /* a word list of KEY=VALUE */
    const char *crf;           /* the default */
    const char *presets;       /* a word list, where the encoder would not say what is wrong */
    int worst_crf;             /* 0 is taken as 63 */
    bool takes_odd_sizes;      /* even with subsampled chroma */
    const char *alpha_options; /* more options for --alpha, or NULL */
} CodecRecipe;

/* For one of our names or any FFmpeg video encoder. Returns false if this FFmpeg has neither. For
 * h264, the last resort is any hardware encoder that works on this machine. */
bool recipe_find(const char *name, CodecRecipe *recipe);
/* The encoders that one of our names stands for, as a word list; "" for any other name. */
const char *recipe_encoders(Arena *arena, const char *name);
/* The codecs that the format holds and this FFmpeg encodes, as a word list. */
const char *recipes_for(Arena *arena, const Format *format);
bool format_holds(const Format *format, enum AVCodecID id);

/* The encoder's options for --draft, as a word list of KEY=VALUE; "" if it has none. */
const char *recipe_fastest(const CodecRecipe *recipe);
/* The pixel formats that the encoder takes and that we can fill, in order of preference. */
Strings recipe_pixel_formats(Arena *arena, const CodecRecipe *recipe);
