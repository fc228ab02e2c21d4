#!/bin/sh
# clean-root.sh BUILD: proves the package's dependencies, `make demo` and `make test` on a minimal
# Debian, where a package that we forgot to name is really missing. Needs root.
set -eu
build=$(realpath "$1")
base=$build/roots/base
root=$build/roots/trial

# Mounts made in a namespace of their own are gone when the command ends.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
        exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin sh -ec "$2"' - "$root" "$1"
}

fresh_root() {
    rm -rf --one-file-system "$root"
    cp -a "$base" "$root"
}

if [ ! -d "$base" ]; then
    mkdir -p "$base.new"
    # shellcheck source=/dev/null
    debootstrap --variant=minbase --include=make "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$base.new"
    mv "$base.new" "$base"
fi

fresh_root
cp "$build"/shadervid_*.deb "$root/tmp"
inside 'apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/*.deb
    shadervid /usr/share/shadervid/samples/rick.frag -s 64 -d 0.1 -o /tmp/rick.mp4'

fresh_root
git clone -q "file://$PWD" "$root/shadervid"
inside 'cd /shadervid; make demo; make test'
rm -rf --one-file-system "$root"
