/* What an option needs in order to take effect. The table says which has which
 * needs, and job/idle.c warns of those that a job does not meet. */
#pragma once

typedef enum {
    /* Of the scene */
    NEEDS_GRID = 1 << 0, /* more than one sample */
    NEEDS_BLUR = 1 << 1,
    NEEDS_SUM = 1 << 2,             /* either of those */
    NEEDS_UNBUFFERED_GRID = 1 << 3, /* these two reach the final pass only */
    NEEDS_UNBUFFERED_BLUR = 1 << 4,
    NEEDS_EXPORT = 1 << 5, /* of Shadertoy's */
    NEEDS_GLSL = 1 << 6,
    NEEDS_NO_COMMON_TAB = 1 << 7,
    NEEDS_NO_DRAFT = 1 << 8,
    NEEDS_DATE = 1 << 9,
    NEEDS_CHOICE_OF_SAMPLES = 1 << 10,
    NEEDS_MOUSE = 1 << 11, /* that the shader reads */
    NEEDS_KEYBOARD = 1 << 12,
    NEEDS_KEYS = 1 << 13, /* two or more, of a uniform or the mouse */
    NEEDS_BUFFERS = 1 << 14,
    NEEDS_MEDIA = 1 << 15,
    /* Of the outputs */
    NEEDS_PICTURES = 1 << 16,
    NEEDS_LISTENER = 1 << 17, /* a sound track, unless the shader reads the sound */
    NEEDS_TAGS = 1 << 18,
    NEEDS_ROUNDING = 1 << 19,
    NEEDS_FILM = 1 << 20, /* more than a still, unless the scene uses the film's length */
    /* No need, but its opposite: it holds in the pragmas of a shader that is an input, too. */
    PER_FILE = 1 << 21,
    USES_LENGTH = 1 << 22, /* nor this: it makes even a still depend on the film's length */
} Need;

/* An option as it was last given. */
typedef struct {
    const char *name;
    unsigned needs;
    const char *where; /* its pragma's place; NULL for the command line */
    bool is_for_test;  /* that pragma is a test case */
    bool is_on;        /* false for a switch's opposite */
} Given;
