/* Gives a pass what it reads: its uniforms and its images, as they are at a moment. */
#pragma once

#include "render/textures.h"

/* A target has two images. Passes read the front one, and draw into the other. */
typedef struct {
    Size size;
    int front;
} TargetState;

typedef struct {
    Studio *studio;
    Textures *textures;
    TargetState *targets;
    ImageId *images;
    double *numbers;
    PassInputs bound;
} Feeder;

bool feeder_open(Feeder *feeder, Studio *studio);
/* Binds a pass, by its place among the studio's. The image pass gets its blur's moments too. */
bool feed_pass(Feeder *feeder, int pass, Moment moment);
void feeder_close(Feeder *feeder);
