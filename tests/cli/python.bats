#!/usr/bin/env bats
# The Python package, in the checkout. tests/install installs it with pip.
load helpers

prepare() {
    [ -z "${SANITIZED:-}" ] || skip "Python cannot load a library that needs a sanitizer's runtime"
    export SHADERVID_LIBRARY=$BUILD/libshadervid.so PYTHONPATH=$ROOT/bindings/python
}

@test "the Python package's own tests pass" {
    run -0 "$PYTHON" -m unittest discover -v -s "$ROOT/bindings/python/tests"
    says "test_a_closed_job_raises"
}

@test "the Python page's examples run" {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```python$/,/^```$/p' "$ROOT/docs/python.md" | grep -v '^```' > page.py
    printf 'uniform vec3 tint;\n' > wave.frag
    shader body.frag 'c = vec4(tint, 1) * texture(iChannel0, p);'
    cat body.frag >> wave.frag
    run -0 "$PYTHON" page.py
    equal "$output" "typo.frag 1 30"
    equal "$(probe wave.mp4 width,height,nb_read_frames)" 64,36,30
    near "$(pixel wave.mp4 32 18)" "255 128 0 255" 3
}

@test "Python says what to do when the library is not there" {
    SHADERVID_LIBRARY=$PWD/absent.so run -1 "$PYTHON" -c 'import shadervid'
    says "ImportError: cannot load $PWD/absent.so"
    says "run \`make\`"
}
