uniform int frame;
uniform float time_delta;
vec2 uv = sv_uv;

// The user's shader goes here.

vec4 sv_shade() {
    return sv_rgba(color_for_pixel((2. * gl_FragCoord.xy - resolution) / resolution.y, time));
}
