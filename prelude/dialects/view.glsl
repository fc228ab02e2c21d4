// For --show and --range. This goes around a dialect's prelude, and takes over its sv_shade().
vec4 sv_shown = vec4(0);
bool sv_was_shown = false, sv_discarded = false;

void sv_keep(vec3 value) { if (!sv_discarded) sv_shown = vec4(value, 1), sv_was_shown = true; }
#define SV_SHOWS(S, V2, V3, V4) \
    void sv_show(S value) { sv_keep(vec3(value)); } \
    void sv_show(V2 value) { sv_keep(vec3(value, SV_BLACK)); } \
    void sv_show(V3 value) { sv_keep(vec3(value)); } \
    void sv_show(V4 value) { sv_keep(vec3(value)); }
SV_SHOWS(float, vec2, vec3, vec4) SV_SHOWS(int, ivec2, ivec3, ivec4)
SV_SHOWS(uint, uvec2, uvec3, uvec4) SV_SHOWS(bool, bvec2, bvec3, bvec4)

#define sv_shade sv_own_color
// The user's shader goes here.
#undef sv_shade

vec4 sv_shade() {
    vec4 color = sv_own_color();
#ifdef SV_SHOW
    ivec2 square = ivec2(sv_FragCoord.xy) / 8;
    if (!sv_was_shown) return (square.x + square.y) % 2 == 0 ? vec4(.4, .2, .4, 1) : vec4(.2, .1, .2, 1);
    color = sv_shown;
#endif
    return vec4((color.rgb - SV_BLACK) / (SV_WHITE - SV_BLACK), color.a);
}
