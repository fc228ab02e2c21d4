// What every dialect starts with. A name declared here gives way to a shader's own, and is left out
// of the driver's text unless something uses it.
uniform float time, duration;
uniform vec2 resolution;

vec4 sv_FragCoord;
vec4 sv_FragColor;
vec4 sv_unused_output;
vec2 sv_uv = sv_FragCoord.xy / resolution;

// GLSL ES's built-in constants, which are the same on every device.
const int gl_MaxVertexAttribs = 16, gl_MaxVertexUniformVectors = 4096, gl_MaxVaryingVectors = 32;
const int gl_MaxVertexOutputVectors = 32, gl_MaxFragmentInputVectors = 32;
const int gl_MaxVertexTextureImageUnits = 32, gl_MaxCombinedTextureImageUnits = 192;
const int gl_MaxTextureImageUnits = 32, gl_MaxFragmentUniformVectors = 4096, gl_MaxDrawBuffers = 8;
const int gl_MinProgramTexelOffset = -32, gl_MaxProgramTexelOffset = 31;
const struct sv_DepthRange { float near, far, diff; } gl_DepthRange = sv_DepthRange(0., 1., 1.);

vec4 sv_rgba(float grey) { return vec4(vec3(grey), 1); }
vec4 sv_rgba(vec2 color) { return vec4(color, 0, 1); }
vec4 sv_rgba(vec3 color) { return vec4(color, 1); }
vec4 sv_rgba(vec4 color) { return color; }
