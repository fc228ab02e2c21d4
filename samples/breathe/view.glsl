// What the passes agree on.
#pragma once

// A narrow frame steps back, and gives all of the new room to the sky.
float back() { return max(1.0, 0.92 * resolution.y / resolution.x); }
vec2 viewed(vec2 pixel) { return pixel * back() + vec2(0, back() - 1.0); }
