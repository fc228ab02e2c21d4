struct Ray { vec3 from, along[2]; };
const int STEPS = 2 * 4;
float drift = sin(iTime), table[] = float[](1., 2., 3.);
float field(inout vec3 p, out float glow) { p.xy *= mat2(cos(iTime + vec4(0, 11, 33, 0))); return length(p) - 1.; }
void mainImage(out vec4 c, in vec2 p) {
    Ray ray;
    float far, glow;
    for (int i; i++ < STEPS; far += field(ray.from, glow)) { if (far > 9.) break; else continue; }
    do c.x += pow(far, 2.); while (c.x < 1. && bool(table.length()));
    while (far-- > 0.) c.yz += mod(p / iResolution.xy, .5);
    switch (iFrame % 3) { case 0: discard; default: c = far > 1. ? texture(iChannel0, p) : -c; }
    c += smoothstep(1., 0., fwidth(drift)) + table[int(p.x)], c.a = tanh(c.a);
}
