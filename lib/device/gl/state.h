/* What a GL device holds. Each part is looked after by the file of its name. */
#pragma once

#include "device/gl/stages.h"
#include "device/gl/surface.h"

typedef struct {
    GLuint id;
    GLint shift, weight, rounded, corner, window, face;
    GLint *values;
    bool drawn; /* the driver has finished compiling it */
    int piece;  /* the side of the largest square that is drawn at once */
    bool piece_known;
} Program;

typedef struct {
    Program (*of_pass)[VARIANT_COUNT];
    Program adder;
    GLuint probe;    /* set by a pass that ran out of llvmpipe's loop budget */
    double *scratch; /* room for the largest uniform */
} Programs;

typedef struct {
    Surface *all; /* by ImageId. One that is never drawn into has no framebuffer */
    GLuint samplers[FILTER_MIPMAP + 1][WRAP_MIRROR + 1];
} Images;

typedef struct {
    Surface canvas, sum, mesh_sample, floats;
} Canvases;

typedef struct {
    Surface layers;
    GLuint places_texture;
    float *places;  /* a layer of coordinates */
    uint8_t *quads; /* a layer, read back */
} Batches;

/* A rectangle on its way back. */
typedef struct Flight {
    GLuint buffer;
    size_t size;
    struct Flight *next;
} Flight;

typedef struct {
    Flight *queued; /* the oldest first */
    Flight *mapped, *spare;
} Flights;

typedef struct {
    Device device;
    DeviceOrder order;
    Arena arena;
    GlContext *context;
    const Gl *gl;
    char identity[2 * NAME_SIZE + 2];
    int tile; /* the side of the largest piece */
    const PassInputs *inputs;
    const Pass *pass; /* that they are for */

    Programs programs;
    Images images;
    Canvases canvases;
    Batches batches;
    Flights flights;
} GlDevice;

/* The texture unit of sv_places, and of textures being made. A pass's own take those after it. */
enum { PLACES_UNIT = 0 };
