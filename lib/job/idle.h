/* An option that is accepted takes effect, or says why not. These warn of those whose needs, as the
 * option table gives them, are not met. They add the names of the command line's to `idle`. */
#pragma once

#include "output/plan.h"
#include "scene/scene.h"

/* Also covers texture keys, and the pragmas of shaders that are inputs. */
void warn_of_idle_in_scene(Arena *arena, const Scene *scene, const Settings *command,
                           Strings *idle);
void warn_of_idle_in_outputs(Arena *arena, const Scene *scene, const Plan *plan, Strings *idle);
