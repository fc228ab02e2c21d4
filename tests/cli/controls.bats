#!/usr/bin/env bats
# The mouse, the keyboard and keys in ranges, shards and info. tests/unit/controls.c has their values.
load helpers

prepare() {
    # It adds up what it is given, so a step that is missed or repeated shows in every later frame.
    cat > sum.frag <<'END'
#pragma shadervid -t iChannel0=self -t iChannel1=builtin:keyboard -s 10 -r 4 -d 2
uniform float gain;
void mainImage(out vec4 c, vec2 p) {
    c = texelFetch(iChannel0, ivec2(p), 0) +
        vec4(texelFetch(iChannel1, ivec2(32, 1), 0).x, iMouse.w > 0., gain, 0) / 255.;
}
END
    printf 'frame,gain\n0,0\n8,8\n' > keys.csv
    script=(--key space@0.3-1 --key space@1.5 --mouse '0.5=.5,.5' --mouse '1=up' --keys keys.csv)
}

@test "a frame alone has all the presses and keys before it" {
    shadervid -q sum.frag "${script[@]}" --format raw --frames 7 | bytes > got
    equal "$(cut -d ' ' -f 1-3 got)" "2 1 28"
}

@test "shards join only if their controls are the same" {
    shadervid -q sum.frag "${script[@]}" --shard 1/2 -o 1.mkv
    for other in '--key a@1' '--mouse 2=up' '--ease in'; do
        # shellcheck disable=SC2086 # an option and its value
        shadervid -q sum.frag "${script[@]}" $other --shard 2/2 -o 2.mkv
        run -4 shadervid join 1.mkv 2.mkv -o whole.mkv
    done
    shadervid -q sum.frag "${script[@]}" --ease linear --shard 2/2 -o 2.mkv
    shadervid -q join 1.mkv 2.mkv -o whole.mkv
    equal "$(probe whole.mkv nb_read_frames)" 8
}

@test "info says when the mouse or the keyboard is read and none is given" {
    run -0 shadervid info sum.frag
    says "mouse    read, and none is given"
    says "keyboard read, and no key is given"
    equal "$(shadervid info sum.frag "${script[@]}" --json | jq -r '.mouse + .keyboard')" givengiven
}
