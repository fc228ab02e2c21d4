float ripples(vec3 p) {
    float sum = 0.;
    for (float f = 4.; f < 200.; f *= 1.5)
        sum += sin(f * p.x + sin(f * p.z)) * sin(f * p.y) / f;
    return .2 * sum;
}

float rock(vec3 p) {
    float d = length(p) - 1.;
    return d + ripples(p);
}

void mainImage(out vec4 color, in vec2 coord) {
    vec2 uv = (2. * coord - iResolution.xy) / iResolution.y;
    vec3 p = vec3(0, 0, -3), ray = normalize(vec3(uv, 2));
    color = vec4(.1, .15, .25, 1);
    for (int i = 0; i < 200 && p.z < 3.; i++) {
        float d = rock(p);
        if (d < .001) {
            float lit = rock(p + vec3(.01, .01, -.01)) / .02;
            color.rgb = vec3(.9, .7, .5) * clamp(lit, .1, 1.);
            break;
        }
        p += ray * d * .5;
    }
}
