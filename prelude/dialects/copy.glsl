// Shows a buffer, for a final pass that keeps its picture for the next frame.
uniform sampler2D picture;

// The user's shader goes here.

vec4 sv_shade() { return textureLod(picture, sv_uv, 0.); }
