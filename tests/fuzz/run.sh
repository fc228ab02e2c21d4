#!/bin/sh
# run.sh BUILD SECONDS TARGET: fuzzes one target in a folder of its own, which is all that it may
# read, and prints one line about the run. The corpus is kept for the next run.
set -eu
here=$(realpath "$(dirname "$0")")
build=$(realpath "$1")
target=$3
seeds=$here/seeds/$target
[ -d "$seeds" ] || seeds=$here/seeds/glsl

run=$build/runs/$target
mkdir -p "$run/corpus" "$run/findings" "$run/sandbox"
cd "$run/sandbox"
echo 'float other;' > other.glsl
if "$build/fuzz-$target" -max_total_time="$2" -max_len=4096 -timeout=60 -rss_limit_mb=2048 \
    -dict="$here/words.dict" -artifact_prefix="$run/findings/" ../corpus "$seeds" 2> ../log; then
    echo "$target: $(tail -n 1 ../log)"
else
    tail -n 60 ../log
    echo "$target: failed; the input is in $run/findings"
    exit 1
fi
