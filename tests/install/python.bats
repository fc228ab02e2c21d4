#!/usr/bin/env bats
# Run by `make test-install`. pip works with no network, from the system's setuptools and NumPy.
load ../cli/helpers

prepare() {
    unset MAKEFLAGS PYTHONPATH SHADERVID_LIBRARY
    "$PYTHON" -m venv --system-site-packages --without-pip env
    pip=(env/bin/python -m pip --quiet --no-cache-dir)
    offline=(--no-index --no-build-isolation)
}

renders() {
    run -0 env/bin/python -c '
import shadervid
job = shadervid.Job(source="void main() { gl_FragColor = vec4(1, .2, 0, 1); }", size=16)
job.render("a.mp4", frames=[0, 1])
print(shadervid.__file__, *job.frame()[0, 0])'
    equal "$output" "$(echo "$PWD"/env/lib/python*/site-packages/shadervid/__init__.py) 255 51 0 255"
    equal "$(probe a.mp4 nb_read_frames)" 2
}

@test "installed from a wheel, Python renders, and names a missing library with its package" {
    "${pip[@]}" wheel "${offline[@]}" --no-deps -w dist "$ROOT/bindings/python"
    "${pip[@]}" install "${offline[@]}" dist/shadervid-*-py3-none-linux_*.whl
    renders
    # The library and the record are made to ask for a version of zimg that no system has.
    sed -i 's/libzimg\.so\.[0-9]/libzimg.so.X/g' env/lib/python*/site-packages/shadervid/{libshadervid.so.1,packages.json}
    run -1 env/bin/python -c 'import shadervid'
    says "libzimg.so.X is missing. Install it: sudo apt-get install libzimg2"
}

@test "installed from a git URL, Python renders" {
    BUILD=build CFLAGS=${CFLAGS:--O0} "${pip[@]}" install "${offline[@]}" "git+file://$ROOT#subdirectory=bindings/python"
    renders
}
