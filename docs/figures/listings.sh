#!/bin/sh
# listings.sh PAGE FOLDER: saves each GLSL listing under the name in its first line, "// NAME".
set -eu
mkdir -p "$2"
awk -v folder="$2" '
    /^```glsl/ { getline; file = folder "/" $2 }
    /^```/ { file = "" }
    file { print > file }
' "$1"
