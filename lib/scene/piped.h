/* What it means for a scene that one of its videos comes on standard input. */
#pragma once

#include "scene/scene.h"

/* Whether the texture is MEDIA that was given as `-`. */
bool texture_is_piped(const Texture *texture);
/* Waits for the video's start, unless the job is of a kind that a pipe cannot serve. */
void probe_piped(Arena *arena, Scene *scene, Texture *texture, int threads);
/* Needs the rate. Decides whether the film ends with the video, and refuses what has to know a
 * length that is not known. */
void settle_piped(Arena *arena, Scene *scene, const Texture *lead);
/* The most that an open-ended film may last. */
Rational piped_bound(const Scene *scene);
/* Reads the video as far as a time of the scene, and says whether it has ended before that. */
bool piped_has_ended(const Scene *scene, Rational time, bool *has_ended);
