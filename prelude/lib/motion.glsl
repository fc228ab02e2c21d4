// Ways to turn the clock into movement.
#pragma once

// ---- Snapping, for the look of animation drawn at `rate` pictures a second.

// The number of the picture that is showing. A frame that falls on a change gets the new picture,
// even if its time was rounded down on the way to a float.
int snap_index(float t, float rate) {
    float pictures = t * rate;
    return int(floor(pictures + 1e-4 + 2e-7 * abs(pictures)));
}

// The time at which that picture began.
float snap_time(float t, float rate) {
    return float(snap_index(t, rate)) / rate;
}

// ---- Looping.

// Rises from 0 to 1 in each period, then jumps back.
float loop_phase(float t, float period) {
    return fract(t / period);
}

// From 0 up to 1 and back in each period, at a steady speed.
float ping_pong(float t, float period) {
    return 1.0 - abs(2.0 * loop_phase(t, period) - 1.0);
}

// A sine wave: 0, 1, 0, -1 and 0 again in each period.
float oscillate(float t, float period) {
    return sin(radians(360.0) * loop_phase(t, period));
}

// ---- Events.

// 0 until `start`, 1 from `end` on, and a straight line between.
float progress(float t, float start, float end) {
    return t >= end ? 1.0 : clamp((t - start) / max(end - start, 1e-20), 0.0, 1.0);
}

// Smoothly from 0 up to 1 and back, between `start` and `end`.
float pulse(float t, float start, float end) {
    return 0.5 - 0.5 * cos(radians(360.0) * progress(t, start, end));
}

// ---- Easing. Each is 0 until t is 0, and 1 once t is 1.

float ease_in(float t) {
    t = clamp(t, 0.0, 1.0);
    return t * t * t;
}

float ease_out(float t) {
    return 1.0 - ease_in(1.0 - t);
}

float ease_in_out(float t) {
    return 0.5 * (ease_in(2.0 * t) + ease_out(2.0 * t - 1.0));
}

// Overshoots by 13%, and comes back.
float ease_back(float t) {
    float left = 1.0 - clamp(t, 0.0, 1.0);
    return 1.0 + left * left * (2.0 - 3.0 * left);
}

// Swings three times about 1, like a spring.
float ease_elastic(float t) {
    return 1.0 - ease_in(1.0 - t) * cos(radians(1080.0) * clamp(t, 0.0, 1.0));
}

// Falls to 1 and bounces three times, keeping half of its speed each time.
float ease_bounce(float t) {
    // In units of the first fall, the bounces last 1, 1/2 and 1/4.
    float x = 2.75 * clamp(t, 0.0, 1.0);
    vec4 height = (x - vec4(-1, 1, 2, 2.5)) * (vec4(1, 2, 2.5, 2.75) - x);
    return 1.0 - max(max(height.x, height.y), max(height.z, height.w));
}
