// What the simulation and the drawing agree on.
#pragma once

const int JOINTS = 24;
const float LINK = 0.09;

uniform sampler2D chain;

// Position in xy, and in z the angle that it faces. Joint 0 is the head.
vec4 joint(int i) { return texelFetch(chain, ivec2(i, 0), 0); }

// The pixel after the last joint: position in xy, the number eaten in z, its age in w.
vec4 apple() { return joint(JOINTS); }

// The field is wider than it is high. A narrow frame steps back, and an upright one turns it.
float back() { return min(max(1.0, 1.6 * resolution.y / resolution.x), 1.85); }
vec2 upright(vec2 p) { return resolution.x < resolution.y ? vec2(-p.y, p.x) : p; }
