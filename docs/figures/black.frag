float ball(vec3 p) { return length(p) - 1.; }

float glow(float distance) {
    return .02 / sqrt(distance);
}

void mainImage(out vec4 color, in vec2 coord) {
    vec2 uv = (2. * coord - iResolution.xy) / iResolution.y;
    vec3 p = vec3(0, 0, -3), ray = normalize(vec3(uv, 2));
    float light = 0.;
    for (int i = 0; i < 200; i++) {
        float d = ball(p);
        light += glow(d) * .12;
        p += ray * .03;
    }
    color = vec4(light * vec3(1, .6, .3), 1);
}
