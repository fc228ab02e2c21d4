/* Gives a pass what it reads: its uniforms and its images, as they are at a moment. */
#pragma once

#include "render/textures.h"

/* A target has two images. Passes read the front one, and draw into the other. */
typedef struct {
    Size size;
    int front;
    Revision drawn_from; /* the reading that gave the front one */
} TargetState;

/* One take has one of these. */
typedef struct Feeder {
    Studio *studio;
    ImageId first_image;
    const struct Feeder *ahead; /* the take that `ahead` bindings read, or NULL for this one */
    Textures *textures;
    TargetState *targets;
    ImageId *images;
    double *numbers;
    PassInputs bound;
    Revision reading; /* of those */
} Feeder;

bool feeder_open(Feeder *feeder, Studio *studio, int take);
static inline ImageId image_of_target(const Feeder *feeder, const RenderTarget *target, int side) {
    return feeder->first_image + target_image(feeder->studio->scene, target, side);
}
/* The image that passes read for a texture. */
ImageId image_of(const Feeder *feeder, const Texture *texture);
/* Binds a pass, by its place among the studio's. The image pass gets its blur's moments too. */
bool feed_pass(Feeder *feeder, int pass, Moment moment);
void feeder_close(Feeder *feeder);
