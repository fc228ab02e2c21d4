// A title in gold on a clear ground, to lay over footage. It rises, catches the light, and leaves.
// Try your own: shadervid title.frag -t 'words=text:The End,font=serif' -u gold=#7fd4ff -d 6
#pragma shadervid --duration 4 --alpha --samples 1 -u gold=#ffb638
#pragma shadervid -t 'words=text:GOLDEN\nHOUR,font=DejaVu Serif Bold'
#include <color.glsl>
#include <motion.glsl>

uniform sampler2D words;
uniform vec3 gold;

// The words fill their texture, which is shrunk to leave a margin: a wide one in a wide frame.
float letters(vec2 p) {
    vec2 size = vec2(textureSize(words, 0)), room = resolution / size;
    float part = mix(0.84, 0.66, smoothstep(0.8, 1.7, resolution.x / resolution.y));
    vec2 at = 0.5 + 0.5 * p * resolution.y / (size * part * min(room.x, room.y));
    return textureLod(words, at, 0.0).a;
}

// Over a disc about p: the letters' mean in z, and in xy the way in which they thin out.
vec3 blurred(vec2 p, float radius) {
    const int TAPS = 24;
    vec3 sum = vec3(0);
    for (int i = 0; i < TAPS; i++) {
        float angle = 2.39996 * float(i); // The golden angle spreads them evenly.
        vec2 tap = sqrt((float(i) + 0.5) / float(TAPS)) * vec2(cos(angle), sin(angle));
        sum += vec3(-tap, 1) * letters(p + radius * tap);
    }
    return sum / float(TAPS);
}

vec4 color_for_pixel(vec2 pixel, float time) {
    float unit = min(1.0, resolution.x / resolution.y), x = 2.0 * uv.x - 1.0;
    // It comes and goes from left to right, whatever the film's length.
    float come = ease_out(time / 0.9 - 0.3 * (x + 1.0));
    float gone = ease_in((time - duration + 1.0) / 0.6 - 0.25 * (x + 1.0));
    vec2 p = pixel / (0.97 + 0.03 * time / duration) + vec2(0, 0.2 * unit * (1.0 - come - gone));

    vec4 c = vec4(0, 0, 0, 0.5 * blurred(p + unit * vec2(-0.02, 0.06), 0.03 * unit).z);
    for (float depth = 1.0; depth > 0.0; depth -= 0.0625) { // The sides, from the back forwards.
        float side = letters(p + unit * depth * vec2(-0.018, 0.036));
        c = over(vec4(gold * gold * mix(0.55, 0.16, depth), side), c);
    }

    // The face is bevelled, and mirrors bands of light that drift across it.
    vec3 normal = normalize(vec3(3.0 * blurred(p, 0.013 * unit).xy, 1));
    float lit = dot(normal, normalize(vec3(-0.5, 0.7, 0.6)));
    float bands = 0.5 + 0.5 * sin(9.0 * p.y / unit + 1.5 * x + 3.0 * normal.y - 1.2 * time);
    vec3 face = mix(0.6 * gold * gold, gold, smoothstep(-0.2, 0.75, lit * (0.6 + 0.6 * bands)));
    float sweep = x + 0.4 * p.y / unit + 0.3 * normal.x - mix(-1.6, 1.6, progress(time, 1.1, 2.6));
    face += 0.22 * bands * bands + 0.55 * pow(max(lit, 0.0), 9.0);
    face += 0.7 * exp(-60.0 * sweep * sweep);
    c = over(vec4(min(face, 1.0), letters(p)), c);
    return vec4(c.rgb, c.a * come * (1.0 - gone));
}
