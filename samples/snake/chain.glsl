// What the simulation and the drawing agree on.
#pragma once

const int JOINTS = 24;
const float LINK = 0.09;

uniform sampler2D chain;

// Position in xy, and in z the angle that it faces. Joint 0 is the head.
vec4 joint(int i) { return texelFetch(chain, ivec2(i, 0), 0); }

// The pixel after the last joint: position in xy, the number eaten in z, its age in w.
vec4 apple() { return joint(JOINTS); }
