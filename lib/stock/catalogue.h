/* Shadertoy's stock media, each described well enough to generate something like it. */
#pragma once

#include "options/settings.h"

/* Part of the hash of a job with a stand-in. Raise it when any of them changes. */
enum { STOCK_VERSION = 1 };

enum { GRAIN_OCTAVES = 10 };

typedef enum {
    LOOK_NOISE,         /* noises.c */
    LOOK_SLICED_NOISE,  /* green and alpha repeat red and blue, 37 to the right and 17 down */
    LOOK_STEPPED_NOISE, /* alpha is the blue of the next texel */
    LOOK_BLUE_NOISE,
    LOOK_BAYER,
    LOOK_FONT,   /* atlas.c */
    LOOK_SPRITE, /* figures.c */
    LOOK_PERSON,
    LOOK_GRAIN, /* surfaces.c */
    LOOK_CRACKS,
    LOOK_TILES,
    LOOK_PEBBLES,
    LOOK_WEAVE,
    LOOK_STARS,
    LOOK_STREET, /* places.c */
    LOOK_COURT,
    LOOK_HALL,
    LOOK_FOREST,
} Look;

/* A photograph's colours, in levels of 255: their mean, and a standard deviation along each of the
 * two directions in which they vary most. For LOOK_PERSON: the backdrop, the clothes, the skin. */
typedef struct {
    float mean[3], light[3], tint[3];
} Tones;

/* What a photograph's light is made of. Only the weights' ratios count. */
typedef struct {
    uint8_t form;                   /* the weight of what the look draws */
    int8_t stretch;                 /* features are 2^stretch times as wide as they are high */
    int8_t skew;                    /* in percent: how much further highlights reach than shadows */
    uint8_t octaves[GRAIN_OCTAVES]; /* the weights of noise, the finest first */
} Grain;

typedef struct Stock {
    const char *title;
    const char *name, *old_name; /* how its file's name begins, today and under /presets/ */
    Shape shape;                 /* a volume is as deep as it is wide */
    Size size;
    Look look;
    Tones tones;
    Grain grain;
    bool red_only, is_blurred;
} Stock;

/* NULL if the site has no such file. */
const Stock *stock_of_file(const char *name, Shape shape);
const Stock *stock_font(void);
/* A cube map's faces or a volume's slices; else 1. */
int stock_layers(const Stock *stock);
