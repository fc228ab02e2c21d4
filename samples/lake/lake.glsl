// Mountains over a lake, under any sky. halftone.frag and burn.frag start with its pictures.
#pragma once
#include <color.glsl>
#include <noise.glsl>

vec3 sky(vec2 p); // The shore is at y = 0.

vec3 land(vec2 p, vec3 mist, vec3 rock) {
    vec3 c = sky(p);
    for (int row = 0; row < 4; row++) { // From the back to the front.
        float near = float(row) / 3.0, peak = 0.0;
        for (float scale = 1.0; scale < 40.0; scale *= 2.1) {
            peak += (1.0 - abs(value_noise(scale * 1.3 * p.x + 17.0 * near))) / scale;
        }
        float valley = 0.65 - 0.4 * near + 0.6 * (1.0 + near) * smoothstep(0.0, 1.3, abs(p.x));
        float top = (0.24 - 0.16 * near) * peak * valley;
        float clear = 0.65 + 0.35 * smoothstep(-0.2, 0.0, p.y - top); // Mist lies low.
        vec3 slope = mix(mist, rock, (0.35 + 0.65 * near) * clear);
        c = mix(c, slope, coverage(p.y - top, 3.0 / resolution.y));
    }
    return c;
}

vec3 lake(vec2 pixel, vec3 mist, vec3 rock) {
    vec2 p = pixel + vec2(0, 0.25);
    if (p.y > 0.0) return land(p, mist, rock);
    // Ripples crowd together towards the far shore, and shake the reflection.
    vec2 water = vec2(1.5 * p.x, 9.0) / (0.12 - p.y);
    float ripple = gradient_noise(water);
    vec3 mirrored = land(vec2(p.x, -p.y) - p.y * ripple * vec2(0.2, 0.3), mist, rock);
    return mirrored * mix(vec3(0.95), mist, 0.2 - 0.7 * p.y);
}
