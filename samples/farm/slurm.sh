#!/bin/bash
# Renders one film on a Slurm cluster: an array job of shards, then a join that depends on it.
#
#     slurm.sh SHARDS FILM SHADER [OPTIONS...]
#
# Run it in a folder that every node sees. It prints the two job ids and returns at once; with
# WAIT=1 it returns when the film is whole. sbatch's own variables, such as SBATCH_PARTITION and
# SBATCH_TIMELIMIT, apply. After a failure, run the same line again: finished work is kept.
set -euo pipefail
if (($# < 3)); then
    echo "usage: $0 SHARDS FILM SHADER [OPTIONS...]" >&2
    exit 2
fi
shards=$1
export FILM=$2 PARTS=$2.parts SHADERVID=${SHADERVID:-shadervid}
shift 2

mkdir -p "$PARTS"
array=$(sbatch --parsable --job-name shadervid --array "1-$shards" --requeue \
    --cpus-per-task "${CPUS:-4}" --output "$PARTS/shard-%a.log" --open-mode append \
    "$(dirname "$0")/slurm-shard.sh" "$shards" "$@")
array=${array%%;*}
echo "$array"

# shellcheck disable=SC2016 # the job's shell expands these
sbatch --parsable --job-name shadervid-join --dependency "afterok:$array" --kill-on-invalid-dep=yes \
    --output "$PARTS/join.log" ${WAIT:+--wait} \
    --wrap '"$SHADERVID" join "$PARTS"/part-*."${FILM##*.}" -o "$FILM"'
