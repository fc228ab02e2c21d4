/* A reel: pictures and videos one after another, with a transition where neighbours overlap. */
#pragma once

#include "scene/scene.h"

/* Once their files are probed: gives each shot its start and its end. */
void time_shots(Arena *arena, Scene *scene);
/* The binding's texture; or, for a side of a reel's transition, the shot that is there then. */
const Texture *texture_shown(const Scene *scene, const Binding *binding, Rational time);
/* How far the transition that is under way at `time` has come at `blurred`. 0 between them. */
double shots_progress(const Scene *scene, Rational time, Rational blurred);
