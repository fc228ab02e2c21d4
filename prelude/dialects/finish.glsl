// Makes a pass's output a finished picture, as the renderer does with the image pass's. That goes
// between filters, and last of all, where it also fades.
uniform sampler2D picture, ahead;
uniform float level, share;
uniform bool unclamped;

vec4 sv_finished(sampler2D source) {
    vec4 color = textureLod(source, sv_uv, 0.);
    color = mix(color, vec4(0), isnan(color));
    color.rgb = clamp(color.rgb, unclamped ? -1e30 : 0., unclamped ? 1e30 : 1.);
#ifdef SV_KEEPS_ALPHA
    return vec4(color.rgb, clamp(color.a, 0., 1.));
#else
    return vec4(color.rgb, 1);
#endif
}

// The user's shader goes here.

vec4 sv_shade() {
    vec4 color = sv_finished(picture);
#ifdef SV_CROSSFADES
    // Each colour counts by its alpha. The two ends are exactly the two pictures.
    vec4 later = sv_finished(ahead);
    float alpha = color.a + (later.a - color.a) * share;
    float part = alpha > 0. ? later.a * share / alpha : share;
    if (share > 0.) color = share < 1. ? vec4(mix(color.rgb, later.rgb, part), alpha) : later;
#endif
#if defined SV_FADES && defined SV_KEEPS_ALPHA
    color = level > 0. ? vec4(color.rgb, color.a * level) : vec4(0);
#elif defined SV_FADES
    color.rgb *= level;
#endif
    return color;
}
