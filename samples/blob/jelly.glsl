// What the simulation and the drawing agree on.
#pragma once

const int MASSES = 12;
const float RADIUS = 0.42, FLOOR = -0.66;

uniform sampler2D jelly;

// Position in xy and velocity in zw. The masses form a ring, anticlockwise.
vec4 mass(int i) { return texelFetch(jelly, ivec2((i + MASSES) % MASSES, 0), 0); }

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
