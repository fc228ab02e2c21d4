// The main() of every pass. The renderer defines the SV_ switches ahead of it.

uniform vec2 sv_shift;   // from the canvas to the frame, plus this sample's offset in its pixel
uniform float sv_weight; // this draw's share of the sum
out vec4 sv_color;

vec4 sv_sample(vec2 at) {
    sv_FragCoord = vec4(at, gl_FragCoord.zw);
    sv_start();
    vec4 color = sv_shade();
#if SV_FINAL
#if SV_CLAMP
    color = clamp(mix(color, vec4(0), isnan(color)), 0., 1.);
#else
    color = clamp(mix(color, vec4(0), isnan(color)), vec4(vec3(-1e30), 0), vec4(vec3(1e30), 1));
#endif
#if SV_LINEAR
    color.rgb = mix(color.rgb / 12.92, pow((max(color.rgb, 0.) + .055) / 1.055, vec3(2.4)),
                    greaterThan(color.rgb, vec3(.04045)));
#endif
#if SV_PREMULTIPLY
    // A floor under alpha lets a wholly clear pixel keep its colour.
    color = vec4(color.rgb, 1) * max(color.a, 1. / 16777216.);
#elif !SV_ALPHA
    color.a = 1.;
#endif
#endif
    return color;
}

#if SV_PACKED
uniform sampler2D sv_places; // the pixel that each texel stands for
uniform ivec2 sv_corner;     // of this sample's part of the canvas
#endif

#if SV_PROBE
uniform int sv_four;
layout(std430) buffer sv_Probe { int sv_spent; };

// Once llvmpipe has spent its budget of iterations, every loop ends after one pass. A discard calls
// this too.
void sv_check_loops() {
    int passes = 0;
    do passes++; while (passes < sv_four);
    if (passes < sv_four) sv_spent = SV_PROBE;
}
#endif

void main() {
#if SV_PACKED
    vec2 at = texelFetch(sv_places, ivec2(gl_FragCoord.xy) - sv_corner, 0).xy + sv_shift;
#else
    vec2 at = gl_FragCoord.xy + sv_shift;
#endif

#if SV_FUSED
    vec4 color = (SV_SUM_OF_SAMPLES) / float(SV_FUSED);
#else
    vec4 color = sv_sample(at);
#endif

#if SV_BYTES
    // 0.1, 0.3 and 0.5 lie halfway between two bytes. The nudge sends one sample and a sum of
    // samples the same way.
    color += 2e-5;
#endif
#if SV_ROUNDED
    // A GPU may take a value just past halfway to the lower byte.
    color = floor(color * 255. + .5) / 255.;
#endif
#if SV_WEIGHTED
    color *= sv_weight;
#endif
    sv_color = color;

#if SV_PROBE
    sv_check_loops();
#endif
}
