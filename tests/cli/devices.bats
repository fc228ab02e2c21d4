#!/usr/bin/env bats
# Getting a context, and the same pictures from each kind.
load helpers

# again OPTIONS FILE...: runs other test files with these options added to every render.
again() {
    mkdir wrapped
    printf '#!/bin/sh\nexec %s %s "$@"\n' "$BUILD/shadervid" "$1" > wrapped/shadervid
    chmod +x wrapped/shadervid
    BUILD=$PWD/wrapped bats "${@:2}"
}

no_egl() {
    mkdir -p empty
    env -u __EGL_VENDOR_LIBRARY_FILENAMES __EGL_VENDOR_LIBRARY_DIRS="$PWD/empty" "$@"
}

need_osmesa() {
    run -0 shadervid devices
    says llvmpipe
    grep -q '^[0-9].*osmesa' <<< "$output" || skip "this Mesa has no OSMesa"
}

@test "it renders with an empty environment and a home that cannot be written" {
    shader a.frag 'c = vec4(1, 0, 0, 1);'
    env -i HOME=/proc/none "$BUILD/shadervid" -q a.frag -s 2 -o a.png <&-
    equal "$(pixel a.png 0 0)" "255 0 0 255"
}

@test "the closing line names the renderer that devices lists first" {
    shader a.frag 'c = vec4(1);'
    run -0 shadervid a.frag -s 2 -o a.png --device 0
    says "$(shadervid devices --json | jq -r '.devices[0].renderer')"
}

@test "a device that is not there is exit 6" {
    shader a.frag 'c = vec4(1);'
    refuses 6 "there is no device 99" a.frag -o a.png --device 99
    shadervid devices --json | jq -e 'any(.devices[]; .kind == "gpu")' || refuses 6 "no GPU was found" a.frag -o a.png --device gpu
    [ ! -e a.png ]
}

@test "devices says what a GPU would need" {
    run -0 no_egl shadervid devices
    says 10_nvidia.json
}

@test "with no EGL driver the missing package is named" {
    shader a.frag 'c = vec4(1);'
    run -6 no_egl shadervid a.frag -s 2 -o a.png --device cpu
    says libegl-mesa0
}

@test "with no EGL driver OSMesa takes over" {
    need_osmesa
    shader a.frag 'c = vec4(0, 1, 0, 1);'
    run -0 no_egl shadervid a.frag -s 2 -o a.png --pipeline gpu
    says "on llvmpipe"
    equal "$(pixel a.png 1 1)" "0 255 0 255"
}

@test "the engine needs no driver" {
    shader a.frag 'c = vec4(0, 1, 0, 1);'
    no_egl shadervid -q a.frag -s 2 -o a.png --device reference
    equal "$(pixel a.png 1 1)" "0 255 0 255"
}

@test "buffers, cube maps and sound work on llvmpipe" {
    again "--device cpu" "$BATS_TEST_DIRNAME"/{buffers,dialects}.bats -f 'buffer|state|Cube A|Sound pass'
}

@test "the sampling suite passes on OSMesa" {
    need_osmesa
    again "--device osmesa" "$BATS_TEST_DIRNAME/sampling.bats"
}

@test "the sampling and buffer suites pass on the GPU pipeline" {
    again "--pipeline gpu" "$BATS_TEST_DIRNAME/sampling.bats" "$BATS_TEST_DIRNAME/buffers.bats"
}

@test "a GPU behind Mesa's software device, as under WSL, is a GPU" {
    shader a.frag 'c = vec4(0, 1, 0, 1);'
    export force_gl_renderer='D3D12 (A Card)'
    equal "$(shadervid devices --json | jq -r '.devices[] | select(.id == "egl:software") | .kind')" gpu
    run -0 shadervid a.frag -s 2 -o a.png --device gpu
    says "on D3D12 (A Card)"
    equal "$(pixel a.png 1 1)" "0 255 0 255"
}
