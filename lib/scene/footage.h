/* What the clips among a scene's textures give the film: its rate, its sound and its timecode. */
#pragma once

#include "scene/scene.h"

/* The first video among MEDIA, which gives the default size, rate, length and sound. */
const Texture *leading_video(const Scene *scene);
/* Sets the film's rate, and fits clips of a variable rate to it. */
void choose_rate(Arena *arena, Scene *scene, Rational default_fps);
/* The file of --audio, if that is to be heard; else NULL. */
const MediaInfo *probe_given_audio(const Scene *scene, Inputs *inputs);
/* Once the clock is set: the soundtrack and the timecode, and warnings of what goes unused. */
void carry_over_footage(Arena *arena, Scene *scene, const MediaInfo *given_audio);
