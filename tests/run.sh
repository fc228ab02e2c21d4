#!/usr/bin/env bash
# Runs the unit tests of a build, then the given bats files, and prints the totals.
set -uo pipefail
BUILD=$(realpath "$1")
shift
log=$(mktemp)
trap 'rm -f "$log"' EXIT
export BUILD

status=0
for source in tests/unit/*.c; do
    CMOCKA_MESSAGE_OUTPUT=TAP "$BUILD/${source%.c}" | tee -a "$log" || status=1
done
bats --tap --print-output-on-failure --jobs "$(nproc)" --no-parallelize-within-files "$@" |
    tee -a "$log" || status=1

skipped=$(grep -ci '^ok .*# skip' "$log")
echo "$(($(grep -c '^ok ' "$log") - skipped)) passed, $(grep -c '^not ok ' "$log") failed, $skipped skipped"
exit "$status"
