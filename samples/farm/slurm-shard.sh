#!/bin/bash
# One task of the array that slurm.sh submits: slurm-shard.sh SHARDS SHADER [OPTIONS...]
# Slurm requeues a task that is pre-empted or whose node fails. This loop covers the rest.
set -u
shards=$1
shift
for _ in 1 2 3; do
    "$SHADERVID" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
        --threads "$SLURM_CPUS_PER_TASK" -o "$PARTS/part-{shard}.${FILM##*.}"
    status=$?
    # Up to 4, the job is done or is itself wrong, and another try would end the same way.
    ((status > 4)) || break
done
exit "$status"
