/* Gets pictures onto the device. Each goes up once, and again only when it changes. */
#pragma once

#include "render/studio.h"
#include "scene/values.h"

typedef struct Textures Textures;

/* For the take whose images start at `first_image`. */
Textures *textures_open(Studio *studio, ImageId first_image);
/* Makes the texture's image what it shows at the moment. Not for a texture that a pass draws. */
bool texture_update(Textures *textures, const Texture *texture, const Moment *moment);
/* The numbers of a feed that follows the sound. With no sound they are left alone. */
bool textures_hear(Textures *textures, Feed feed, Rational time, double *numbers);
void textures_close(Textures *textures);
