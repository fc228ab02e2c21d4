#!/usr/bin/env bats
# However a run is split, its frames are the same. The splits are random, from a fixed seed.
load helpers

prepare() {
    RANDOM=2718
    echo '#pragma shadervid -t last=self
    void main() { gl_FragColor = texture2D(last, uv + .01) * .9 + .1 * step(.5, fract(uv.x * 3. + time)); }' > trail.frag
    cat > a.frag <<'END'
#pragma shadervid -s 270x150 -r 12 -d 1 -t trail=trail.frag,scale=.25
vec3 color_for_pixel(vec2 p, float time) {
    float d = length(p - vec2(sin(time * 3.), 0));
    for (int i = 0; i < 3; i++) d = abs(d - .3);
    return vec3(d < .1, fwidth(d) * 20., texture(trail, uv).x);
}
END
    shadervid -q a.frag --format hash > whole
    equal "$(sort -u -k2 whole | wc -l)" 12
}

@test "any split into ranges and tiles gives the whole run's hashes" {
    for _ in 1 2; do
        for ((first = 0; first < 12; first = last + 1)); do
            last=$((first + RANDOM % 6))
            last=$((last > 11 ? 11 : last))
            shadervid -q a.frag --format hash --frames "$first-$last" --tile $((16 + RANDOM % 200))
        done > parts
        diff whole parts
    done
}

@test "any number of shards gives the whole run's hashes" {
    for shards in $((2 + RANDOM % 2)) $((4 + RANDOM % 3)); do
        for shard in $(seq "$shards"); do shadervid -q a.frag --format hash --shard "$shard/$shards"; done > parts
        diff whole parts
    done
}

@test "the number of threads changes no frame" {
    for threads in 1 3 8; do
        shadervid -q a.frag --format hash --threads $threads | diff whole -
    done
}
