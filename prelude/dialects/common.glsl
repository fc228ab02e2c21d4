// What every dialect starts with. A name declared here gives way to a shader's own, and is left out
// of the driver's text unless something uses it.
uniform float time;
uniform vec2 resolution;

vec4 sv_FragCoord;
vec4 sv_FragColor;
vec4 sv_unused_output;
vec2 sv_uv = sv_FragCoord.xy / resolution;

vec4 sv_rgba(float grey) { return vec4(vec3(grey), 1); }
vec4 sv_rgba(vec2 color) { return vec4(color, 0, 1); }
vec4 sv_rgba(vec3 color) { return vec4(color, 1); }
vec4 sv_rgba(vec4 color) { return color; }
