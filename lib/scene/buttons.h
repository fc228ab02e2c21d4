/* A key of the keyboard or the mouse's button, as a track. It counts its presses, so what happened
 * since the frame before is known without that frame. */
#pragma once

#include "scene/track.h"

typedef struct {
    bool held; /* or pressed, so that a tap between two frames shows */
    bool pressed, released, toggled;
    double x, y; /* where the pointer was at the last press */
    bool ever_pressed;
} ButtonState;

/* Times must not fall. `place` has two numbers, or is NULL. */
void button_press(Arena *arena, Track *button, double time, const double *place);
void button_release(Arena *arena, Track *button, double time);
/* `delta` reaches back to the frame before. A track of zeros was never touched. */
ButtonState button_at(const Track *button, Rational time, Rational delta);
