/* The scene's one clock: when the frames are, when the buffers step, and how far a fade has gone.
 * Frames count from 0, and those of the warm-up are negative. */
#pragma once

#include "scene/scene.h"

/* One step of all the buffers. The first has the number 0. */
typedef struct {
    int64_t number;
    Rational time;
} Tick;

/* Needs the scene's rate, and sets all of the clock but the number of frames. */
void start_clock(Arena *arena, Scene *scene);
void set_length(Arena *arena, Scene *scene, Rational duration);
Rational scene_length(const Scene *scene);

/* The tick that a frame shows, when the frame is drawn at `time`. */
Tick tick_shown(const Scene *scene, int64_t frame, Rational time);
/* One of those that lead up to `shown`, or that one itself. */
Tick tick_toward(const Scene *scene, Tick shown, int64_t number);
Rational tick_length(const Scene *scene);
/* The film's, for all but the shader's own buffers. */
Rational pass_rate(const Scene *scene, const Pass *pass);

/* As FEED_FADE and FEED_CROSSFADE. */
double fade_level(const Scene *scene, Rational time);
double crossfade_share(const Scene *scene, Rational time);
/* How long a stretch of the scene's time takes to play. A loop fits whole frames into its period,
 * so it may run a little slow. */
Rational playing_time(const Scene *scene, Rational span);
