uniform float progress, ratio;
uniform sampler2D from, to;

// Each picture covers the frame, keeping its proportions.
vec2 sv_cover(vec2 at, sampler2D picture) {
    vec2 size = vec2(textureSize(picture, 0));
    float wider = size.x * resolution.y / (size.y * resolution.x);
    return wider == 1. ? at : .5 + (at - .5) * vec2(min(1. / wider, 1.), min(wider, 1.));
}
vec4 getFromColor(vec2 at) { return texture(from, sv_cover(at, from)); }
vec4 getToColor(vec2 at) { return texture(to, sv_cover(at, to)); }

// The user's shader goes here.

// The first and last frames are exact, even where a transition is a little off at its ends.
vec4 sv_shade() {
    vec4 color = transition(sv_uv);
    return progress <= 0. ? getFromColor(sv_uv) : progress >= 1. ? getToColor(sv_uv) : color;
}
