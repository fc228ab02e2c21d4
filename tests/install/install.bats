#!/usr/bin/env bats
# Run by `make test-install`. A fresh clone is installed and then deleted, before any test runs.
load ../cli/helpers

setup_file() {
    export PREFIX=$BATS_FILE_TMPDIR/prefix
    unset MAKEFLAGS
    local clone=$BATS_FILE_TMPDIR/clone
    git clone -q "file://$ROOT" "$clone"
    make -s -C "$clone" -j"$(nproc)" install BUILD=build PREFIX="$PREFIX"
    rm -rf "$clone"
}

# renders_from PREFIX
renders_from() {
    run -0 "$1/bin/shadervid" "$1/share/shadervid/samples/rick.frag" -s 64x36 -r 10 -d 0.3 --strict
    equal "$(probe rick.mp4 width,height,nb_read_frames)" 64,36,3
    run -0 "$1/bin/shadervid" check "$1/share/shadervid/samples"
}

flags() {
    PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config "$@" shadervid
}

# example_runs COMPILER_AND_FLAGS...
example_runs() {
    cp "$PREFIX/share/shadervid/samples/library/example.c" .
    "$@" -Wall -Wextra -Wpedantic -Werror -o example
    run -0 ./example fade.mkv
    says "frame 2: 102 51 153"
    equal "$(probe fade.mkv nb_read_frames)" 5
}

@test "installed from a clone, it renders with the checkout gone" {
    renders_from "$PREFIX"
}

@test "the example builds as C against the shared library" {
    read -ra words <<< "$(flags --cflags --libs)"
    example_runs cc -std=c99 example.c "${words[@]}" -Wl,-rpath,"$PREFIX/lib"
    run -0 ldd example
    says "$PREFIX/lib/libshadervid.so.1"
}

@test "the example builds as C++" {
    read -ra words <<< "$(flags --cflags --libs)"
    example_runs c++ -std=c++11 -x c++ example.c "${words[@]}" -Wl,-rpath,"$PREFIX/lib"
}

@test "the example builds against the static library" {
    read -ra words <<< "$(flags --static --cflags --libs)"
    example_runs cc example.c "${words[@]/#-lshadervid/-l:libshadervid.a}"
    run -0 ldd example
    [[ $output != *libshadervid* ]]
}

@test "man pages and completions are installed, and the pages are well formed" {
    cd "$PREFIX/share"
    mandoc -T lint -W error man/man1/shadervid.1 man/man3/libshadervid.3 man/man7/shadervid.7
    for file in bash-completion/completions/shadervid zsh/site-functions/_shadervid \
        fish/vendor_completions.d/shadervid.fish; do
        grep -q motion-blur "$file"
    done
}

@test "DESTDIR stages the files, and uninstall takes every one away" {
    local settings=(-s -C "$ROOT" DESTDIR="$PWD/a stage" PREFIX=/opt/sv)
    make "${settings[@]}" install
    equal "$(ls "a stage")" opt
    grep -qx libdir=/opt/sv/lib "a stage/opt/sv/lib/pkgconfig/shadervid.pc"
    make "${settings[@]}" uninstall
    empty "$(find "a stage" ! -type d)"
}

@test "the package names what is linked and what is opened at run time" {
    run -0 dpkg-deb --field "$BUILD"/shadervid_*.deb Depends
    for name in libavcodec libavformat libpng libjansson libllvm libegl1 libegl-mesa0 libgl1-mesa-dri; do
        says "$name"
    done
    apt-get install --simulate "$BUILD"/shadervid_*.deb
}

@test "installed from the package, it renders, and is removed whole" {
    local dpkg=(dpkg --root="$PWD/root" --log=/dev/null --force-depends --force-not-root --force-bad-path)
    mkdir -p root/var/lib/dpkg
    "${dpkg[@]}" --install "$BUILD"/shadervid_*.deb
    renders_from "$PWD/root/usr"
    "${dpkg[@]}" --purge shadervid
    [ ! -e root/usr ]
}

@test "lintian finds no error in the package" {
    lintian --allow-root --fail-on error "$BUILD"/shadervid_*.deb
}
