// Randomness from integer arithmetic, which every driver does alike.
#pragma once

// ---- Hashes: the same key always gives the same number, and the next key an unrelated one.

// 32 mixed bits. The constants are the fractions of the square roots of 5, 2 and 3.
uint hash_bits(int key) {
    uint bits = uint(key) + 0x3c6ef372u;
    bits = (bits ^ (bits >> 16)) * 0x6a09e667u;
    bits = (bits ^ (bits >> 15)) * 0xbb67ae85u;
    return bits ^ (bits >> 16);
}

uint hash_bits(ivec2 key) {
    return hash_bits(key.x ^ int(hash_bits(key.y)));
}

uint hash_bits(ivec3 key) {
    return hash_bits(key.x ^ int(hash_bits(key.yz)));
}

// From 0 up to, but never, 1. A float holds 24 bits exactly.
float hash_float(int key) {
    return float(int(hash_bits(key) >> 8)) / 16777216.0;
}

float hash_float(ivec2 key) {
    return hash_float(key.x ^ int(hash_bits(key.y)));
}

float hash_float(ivec3 key) {
    return hash_float(key.x ^ int(hash_bits(key.yz)));
}

// Two such numbers, of 16 bits each.
vec2 hash_vec2(int key) {
    uint bits = hash_bits(key);
    return vec2(int(bits >> 16), int(bits & 0xffffu)) / 65536.0;
}

vec2 hash_vec2(ivec2 key) {
    return hash_vec2(key.x ^ int(hash_bits(key.y)));
}

vec2 hash_vec2(ivec3 key) {
    return hash_vec2(key.x ^ int(hash_bits(key.yz)));
}

// ---- Noise: smooth, from -1 to 1, with features about one unit wide.

float value_noise(float x) {
    int cell = int(floor(x));
    return 2.0 * mix(hash_float(cell), hash_float(cell + 1), smoothstep(0.0, 1.0, fract(x))) - 1.0;
}

float value_noise(vec2 p) {
    ivec2 low = ivec2(floor(p)), high = low + 1;
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return 2.0 * mix(mix(hash_float(low), hash_float(ivec2(high.x, low.y)), t.x),
                     mix(hash_float(ivec2(low.x, high.y)), hash_float(high), t.x), t.y) - 1.0;
}

// Value noise that repeats after `period` units: for tiles, for rings and for loops in time.
float periodic_noise(vec2 p, ivec2 period) {
    // % is undefined for negative numbers. The half keeps the division clear of rounding.
    ivec2 low = ivec2(floor(p)) - period * ivec2(floor((floor(p) + 0.5) / vec2(period)));
    ivec2 high = (low + 1) * ivec2(notEqual(low + 1, period));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return 2.0 * mix(mix(hash_float(low), hash_float(ivec2(high.x, low.y)), t.x),
                     mix(hash_float(ivec2(low.x, high.y)), hash_float(high), t.x), t.y) - 1.0;
}

// A random slope at each whole point, in place of a random height. It looks less like a grid.
float gradient_noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 f = fract(p), t = smoothstep(0.0, 1.0, f);
    float a = dot(2.0 * hash_vec2(cell) - 1.0, f);
    float b = dot(2.0 * hash_vec2(cell + ivec2(1, 0)) - 1.0, f - vec2(1, 0));
    float c = dot(2.0 * hash_vec2(cell + ivec2(0, 1)) - 1.0, f - vec2(0, 1));
    float d = dot(2.0 * hash_vec2(cell + 1) - 1.0, f - 1.0);
    return mix(mix(a, b, t.x), mix(c, d, t.x), t.y);
}

// Layers of gradient noise, each twice as fine and half as strong as the last.
float fractal_noise(vec2 p, int octaves) {
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * gradient_noise(p);
        total += weight;
        weight *= 0.5;
        p = 2.0 * p + 17.25; // Shifted, so that the layers' grids do not line up.
    }
    return sum / max(total, 1.0);
}

// Domain warping: p, pushed by up to `amount` on each axis, with `frequency` bumps to a unit.
vec2 warp(vec2 p, float frequency, float amount) {
    ivec2 low = ivec2(floor(p * frequency)), high = low + 1;
    vec2 t = smoothstep(0.0, 1.0, fract(p * frequency));
    vec2 push = mix(mix(hash_vec2(low), hash_vec2(ivec2(high.x, low.y)), t.x),
                    mix(hash_vec2(ivec2(low.x, high.y)), hash_vec2(high), t.x), t.y);
    return p + amount * (2.0 * push - 1.0);
}
