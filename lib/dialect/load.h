/* A shader file of any dialect, with the files that it names, becomes a scene. */
#pragma once

#include "scene/scene.h"

/* `has_entry` is cleared before rejecting a file that has no entry point. */
Scene *scene_load(Inputs *inputs, NamedValues arguments, InputPath shader, bool *has_entry);
