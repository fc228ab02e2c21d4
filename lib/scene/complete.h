/* What a scene can know only once its media is probed: size, clock, soundtrack and state. */
#pragma once

#include "scene/scene.h"

void scene_complete(Scene *scene, Inputs *inputs, Rational default_fps);
