#define HW_PERFORMANCE 1

// A failed assertion paints its pixel red, green, blue or yellow.
int sv_failed = -1;
void st_assert(bool holds, int color) { if (!holds && sv_failed < 0) sv_failed = color; }
void st_assert(bool holds) { st_assert(holds, 0); }

// The user's shader goes here.

#if defined SV_SOUND
// The renderer draws rows of 512 samples; iFrame is the first sample's number.
vec4 sv_shade() {
    int index = int(gl_FragCoord.x) + 512 * int(gl_FragCoord.y);
    float seconds = time + float(index) / iSampleRate;
#if SV_SOUND == 2
    return sv_rgba(mainSound(iFrame + index, seconds));
#else
    return sv_rgba(mainSound(seconds));
#endif
}
#elif defined SV_CUBE
uniform int sv_face;
vec4 sv_shade() {
    vec2 p = 2. * sv_uv - 1.;
    float side = sv_face % 2 == 0 ? 1. : -1.;
    vec3 ray = sv_face < 2 ? vec3(side, -p.y, -side * p.x)
             : sv_face < 4 ? vec3(p.x, side, side * p.y)
                           : vec3(side * p.x, -p.y, side);
    vec4 color = vec4(0, 0, 0, 1);
    mainCubemap(color, gl_FragCoord.xy, vec3(0), normalize(ray));
    return color;
}
#elif defined SV_BLANK
vec4 sv_shade() { return vec4(0, 0, 0, 1); }
#else
vec4 sv_shade() {
    vec4 color = vec4(0, 0, 0, 1);
    vec2 coord = gl_FragCoord.xy;
    mainImage(color, coord);
    if (sv_failed < 0) return color;
    return vec4(sv_failed == 0 || sv_failed == 3, sv_failed == 1 || sv_failed == 3, sv_failed == 2, 1);
}
#endif
