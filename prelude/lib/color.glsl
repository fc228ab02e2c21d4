// Colours, and painting with them. Colours are sRGB from 0 to 1, with straight alpha.
#pragma once

// ---- Conversions.

// hex_color(0xff8000) is the colour that CSS calls #ff8000.
vec3 hex_color(int rgb) {
    return vec3((ivec3(rgb) >> ivec3(16, 8, 0)) & 255) / 255.0;
}

// Hue is in turns: 0 is red, 1/3 green, 2/3 blue, and 1 red again.
vec3 hsv_to_rgb(vec3 hsv) {
    vec3 away = abs(fract(hsv.x - vec3(0, 1, 2) / 3.0 + 0.5) - 0.5); // From each primary's hue.
    return hsv.z * (1.0 - hsv.y * clamp(6.0 * away - 1.0, 0.0, 1.0));
}

// Greys get a hue of 0.
vec3 rgb_to_hsv(vec3 rgb) {
    float value = max(rgb.r, max(rgb.g, rgb.b)), chroma = value - min(rgb.r, min(rgb.g, rgb.b));
    if (chroma <= 0.0) return vec3(0, 0, value);
    vec3 sixths = (rgb.gbr - rgb.brg) / chroma + vec3(0, 2, 4);
    float hue = value == rgb.r ? sixths.r : value == rgb.g ? sixths.g : sixths.b;
    return vec3(fract(hue / 6.0), chroma / value, value);
}

vec3 srgb_to_linear(vec3 srgb) {
    vec3 curve = pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

// How much light the colour gives, from 0 for black to 1 for white.
float luminance(vec3 srgb) {
    return dot(srgb_to_linear(srgb), vec3(0.2126, 0.7152, 0.0722));
}

// ---- Mixing.

// Mixes as light does, without the dark band that mix() leaves between strong colours.
vec3 mix_light(vec3 a, vec3 b, float t) {
    return linear_to_srgb(mix(srgb_to_linear(a), srgb_to_linear(b), t));
}

// One layer in front of another.
vec3 over(vec4 front, vec3 back) {
    return mix(back, front.rgb, front.a);
}

vec4 over(vec4 front, vec4 back) {
    float alpha = front.a + back.a * (1.0 - front.a);
    return vec4(mix(back.rgb, front.rgb, front.a / max(alpha, 1e-20)), alpha);
}

// ---- Painting shapes, given their signed distance d. Later shapes cover earlier ones.

// 1 inside the shape and 0 outside, fading over a band of the given width.
float coverage(float d, float softness) {
    return clamp(0.5 - d / max(softness, 1e-20), 0.0, 1.0);
}

void paint(inout vec3 canvas, float d, vec3 color) {
    canvas = d < 0.0 ? color : canvas;
}

void paint(inout vec4 canvas, float d, vec3 color) {
    canvas = d < 0.0 ? vec4(color, 1) : canvas;
}

// The same, with a line of the given colour and width around the outside.
void paint(inout vec3 canvas, float d, vec3 color, vec3 line, float width) {
    paint(canvas, d - width, d < 0.0 ? color : line);
}

void paint(inout vec4 canvas, float d, vec3 color, vec3 line, float width) {
    paint(canvas, d - width, d < 0.0 ? color : line);
}
