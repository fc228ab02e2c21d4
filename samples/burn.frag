// A transition: the first picture catches fire in the middle, and burns away from the second.
// Try your own: shadervid burn.frag a.jpg b.mp4 c.jpg --hold 3 --overlap 1.5
#pragma shadervid -t from=lake/dusk.jpg -t to=lake/night.jpg
#include <noise.glsl>

uniform vec3 flame; // = vec3(1.0, 0.36, 0.06)

vec4 transition(vec2 at) {
    // Each place has its moment to burn: by how far out it lies, give or take some noise.
    vec2 corner = normalize(vec2(ratio, 1)), p = (2.0 * at - 1.0) * corner;
    float moment = length(p) + 0.42 * fractal_noise(3.2 * p + 5.0, 6);
    float left = moment - mix(-0.45, 1.45, progress); // Negative once it has gone.
    float flicker = 0.25 * (1.0 + value_noise(40.0 * p + 9.0 * progress)) *
                    (1.0 + value_noise(11.0 * p - 5.0 * progress));

    // Ahead of the fire the picture shivers in the heat, browns, and chars.
    float heat = 1.0 - smoothstep(0.0, 0.22, left);
    vec4 old = getFromColor(at + 0.012 * heat * (flicker - 0.25));
    old.rgb *= mix(vec3(1), vec3(0.6, 0.3, 0.12), heat);
    old.rgb *= 0.06 + 0.94 * smoothstep(0.04, 0.11, left);

    // Behind it the new one lies in the old one's shadow.
    vec4 next = getToColor(at);
    next.rgb *= 1.0 - 0.7 * smoothstep(-0.14, 0.0, left);
    vec4 c = mix(next, old, smoothstep(-0.002, 0.002, left));

    float embers = (1.2 + 5.0 * flicker) * exp(-abs(left - 0.006) / (0.005 + 0.018 * flicker));
    float glow = 0.25 * pow(1.0 - smoothstep(0.0, 0.2, abs(left)), 3.0);

    // Sparks rise, each in its own cell of a grid that slides upwards.
    vec2 grid = 34.0 * (p - vec2(0.03 * sin(9.0 * p.y), 0.5 * progress));
    ivec2 cell = ivec2(floor(grid));
    float spark = 1.0 - smoothstep(0.02, 0.14, distance(fract(grid), 0.2 + 0.6 * hash_vec2(cell)));
    spark *= 5.0 * pow(hash_float(cell + 7), 4.0) * (1.0 - smoothstep(0.0, 0.2, abs(left + 0.08)));
    return vec4(c.rgb + flame * (embers + glow + spark), c.a);
}
