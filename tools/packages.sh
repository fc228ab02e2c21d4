#!/bin/sh
# packages.sh check|install LIST...: names, or installs, the Debian packages from
# packaging/packages/LIST that are missing.
set -eu
action=$1
shift
lists=$(dirname "$0")/../packaging/packages

if ! command -v dpkg-query > /dev/null; then
    pkg-config --print-errors --exists libavformat libavcodec libavfilter \
        libswresample libpng jansson libexif ogg libwebp zimg fontconfig freetype2 harfbuzz raqm egl &&
        exit
    echo "Install your system's equivalents of: $(xargs < "$lists/build")" >&2
    exit 1
fi

missing=$(cd "$lists" && cat "$@" | while read -r package; do
    dpkg-query -W -f '${Status}\n' "$package" 2> /dev/null | grep -q 'ok installed' || echo "$package"
done | xargs)
[ -n "$missing" ] || exit 0

if [ "$action" = check ]; then
    # The libraries may have come from elsewhere, so the compiler has the last word.
    echo "Missing packages: $missing. 'make demo' or 'make test' installs them." >&2
    pkg-config --exists libavformat libavfilter libpng jansson libexif ogg libwebp zimg fontconfig \
        freetype2 harfbuzz raqm egl 2> /dev/null
    exit
fi

echo "Installing missing packages: $missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing > /dev/null
