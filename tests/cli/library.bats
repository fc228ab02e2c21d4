#!/usr/bin/env bats
# The library as a program sees it. tests/install does the same for an installed copy.
load helpers

declared_names() {
    sed -n 's/^SV_API.*[ *]\(sv_[a-z_]*\)(.*/\1/p' "$ROOT/lib/include/shadervid.h" | sort
}

# exported_names NM_ARGS...: less those that a sanitizer adds.
exported_names() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort
}

@test "the shared library exports the header's functions and no others" {
    equal "$(exported_names -D "$BUILD/libshadervid.so")" "$(declared_names)"
}

@test "the static library exports the header's functions and no others" {
    equal "$(exported_names "$BUILD/libshadervid.a")" "$(declared_names)"
}

@test "the library's man page names every function and status" {
    for name in $(declared_names) $(grep -o '^ *SV_[A-Z_]*' "$ROOT/lib/include/shadervid.h" | grep -v SV_API); do
        grep -qw "$name" "$ROOT/man/libshadervid.3" || equal "no $name" "$name"
    done
}

@test "the example renders to memory and to a file, and the library prints nothing" {
    run -0 "$BUILD/samples/library/example" fade.mp4
    equal "$output" $'frame 0: 0 51 255\nframe 1: 51 51 204\nframe 2: 102 51 153'
    equal "$(probe fade.mp4 width,height,nb_read_frames)" 64,36,5
    near "$(pixel fade.mp4 32 18 4)" "204 51 51 255" 3
}
