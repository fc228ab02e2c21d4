// A music visualiser. The sound becomes the film's soundtrack.
// Try a whole song: shadervid spectrum.frag -t music=song.mp3
#pragma shadervid --samples 1 -t music=spectrum/tune.ogg
#include <color.glsl>
#include <motion.glsl>
#include <sdf.glsl>

// Sound arrives as a picture of 512 x 2: the spectrum in the lower row, the wave in the upper.
uniform sampler2D music;
float wave(float x) { return 2.0 * texture(music, vec2(x, 0.75)).r - 1.0; }

// The ear hears ratios, so x from 0 to 1 covers seven octaves evenly.
float loudness(float x) { return texture(music, vec2(0.8 * exp2(7.0 * (x - 1.0)), 0.25)).r; }

const int BARS = 72;

vec3 color_for_pixel(vec2 pixel, float time) {
    float back = max(1.0, 0.95 * resolution.y / resolution.x); // A narrow frame steps back.
    pixel *= back;
    float edge = 2.5 * back / resolution.y, bass = pow(loudness(0.12), 4.0);
    float ring = 0.38 + 0.07 * bass, r = length(pixel);

    // One bar, repeated around the ring: low notes at the top, high ones at the bottom.
    float around = abs(atan(pixel.x, pixel.y + 1e-9)) / radians(180.0);
    float x = round(around * float(BARS / 2)) / float(BARS / 2);
    float level = pow(loudness(x), 2.5 - 1.3 * x), tip = ring + 0.05 + 0.42 * level;
    vec2 q = repeat_around(pixel, BARS);
    float bar = sd_taper(q, vec2(0, ring + 0.05), vec2(0, tip), 0.01, 0.01 + 0.012 * level);
    float dot_above = sd_circle(q - vec2(0, tip + 0.035 + 0.04 * level), 0.008);

    vec3 tint = hsv_to_rgb(vec3(1.04 - 0.58 * around, 0.72, 1));
    vec3 c = hex_color(0x0a0820) + hex_color(0x38145e) * (0.45 + 0.6 * bass) * exp(-0.8 * r * r);
    c += tint * (0.12 + 0.3 * bass) * exp(-7.0 * abs(r - ring));
    float ripple = sd_outline(repeat(r - 0.25 * time, 0.25), 0.004);
    c += hex_color(0x241a52) * coverage(sd_subtract(ripple, r - ring), edge);
    c = mix(c, tint + 0.4 * progress(r, ring, 1.2), coverage(min(bar, dot_above), edge));
    c = mix(c, vec3(1), coverage(sd_outline(r - ring, 0.008), edge));

    // The wave, as short segments across the middle of the ring.
    float trace = 1.0;
    for (int i = -2; i < 2; i++) {
        vec2 ends = (round(pixel.x * 150.0) + vec2(i, i + 1)) / 150.0;
        vec2 at = 0.5 + 0.5 * ends / ring;
        vec2 y = 2.2 * at * (1.0 - at) * vec2(wave(at.x), wave(at.y));
        trace = min(trace, sd_segment(pixel, vec2(ends.x, y.x), vec2(ends.y, y.y)));
    }
    return mix(c, hex_color(0xc8fbff), coverage(max(trace - 0.005, r - ring), edge));
}
