struct Hit { float t; ivec2 at[2]; };
const int steps[3] = int[](1, 2, 4);
float turn(inout mat2 m, out Hit hit) { m *= m; hit.at[1].y = 3; return m[1][0]; }
void mainImage(out vec4 c, vec2 p) {
    mat2 m = mat2(p, -p.y, iTime);
    Hit hits[4];
    for (int i = 0; i < int(p.x) + 2; i++) {
        switch (steps[i] >> 1) { case 0: continue; case 2: discard; default: break; }
        c[i] += turn(m, hits[i]) + fwidth(p.x) + textureLod(iChannel0, p, 1.).g;
        if (c.x > 9.) return;
    }
    do c.yx = atan(c.zw, p); while (uint(c.x) % 3u == 1u);
}
