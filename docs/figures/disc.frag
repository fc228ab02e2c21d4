// Cheap to shade, with new colours in every frame: for measuring what the outputs cost.
void mainImage(out vec4 c, in vec2 p) {
    vec2 q = p - 360. - 200. * vec2(sin(iTime) + 1., cos(iTime));
    c = vec4(length(q) < 90. ? .5 + .5 * cos(iTime + q.xyx * .02 + vec3(0, 2, 4)) : vec3(.2), 1);
}
