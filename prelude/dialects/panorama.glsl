// Shows a cube map: longitude across, with -Z in the middle, and latitude up.
uniform samplerCube picture;

// The user's shader goes here.

vec4 sv_shade() {
    vec2 angle = (sv_uv - .5) * vec2(6.2831853, 3.1415927);
    vec2 level = cos(angle.y) * vec2(sin(angle.x), -cos(angle.x));
    return textureLod(picture, vec3(level.x, sin(angle.y), level.y), 0.);
}
