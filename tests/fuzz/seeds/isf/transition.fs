uniform float k; // = 0.5
vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress * k); }
