// The spectra are one-dimensional there, and here are the first row of a picture.
#define sampler1D sampler2D
vec4 texture(sampler2D row, float x) { return textureLod(row, vec2(x, .25), 0.); }
vec4 texture1D(sampler2D row, float x) { return textureLod(row, vec2(x, .25), 0.); }
vec4 textureLod(sampler2D row, float x, float level) { return texture(row, x); }
vec4 texelFetch(sampler2D row, int x, int level) { return texelFetch(row, ivec2(x, 0), 0); }
