#!/bin/bash
# Renders one film on a list of hosts with GNU parallel, and joins the shards here.
#
#     parallel.sh HOSTS SHARDS FILM SHADER [OPTIONS...]
#
# HOSTS is a file with one ssh login a line; ":" is this machine. Every host needs shadervid, and
# must see the current folder under the same path. After a failure, run the same line again:
# finished work is kept.
set -euo pipefail
if (($# < 4)); then
    echo "usage: $0 HOSTS SHARDS FILM SHADER [OPTIONS...]" >&2
    exit 2
fi
hosts=$1 shards=$2 film=$3
shift 3
shadervid=${SHADERVID:-shadervid}
parts=$film.parts

mkdir -p "$parts"
# One shard at a time on each host, since a render uses every CPU. The commands go in as lines,
# so that parallel gives no meaning to braces in the options.
for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' "$shadervid" "$@" --shard "$shard/$shards" --resume -o "$parts/part-$shard.${film##*.}"
    echo
done | parallel --sshloginfile "$(realpath "$hosts")" --jobs 1 --workdir "$PWD" --retries 3 \
    --joblog "$parts/jobs.log"

"$shadervid" join "$parts"/part-*."${film##*.}" -o "$film"
rm -r "$parts"
