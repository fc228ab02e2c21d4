// For every dialect whose shaders have their own main().
uniform int frame;
uniform float time_delta;
vec2 uv = sv_uv;

// The user's shader goes here.

vec4 sv_shade() {
    main();
    vec4 color = sv_rgba(sv_output);
#ifdef SV_OVER_BLACK
    color.rgb *= clamp(color.a, 0., 1.);
#endif
    return color;
}
