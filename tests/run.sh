#!/usr/bin/env bash
# Runs the unit tests of a build and the given bats files, and prints the totals.
set -uo pipefail
BUILD=$(realpath "$1")
shift
log=$(mktemp)
trap 'rm -f "$log"' EXIT
export BUILD SHADERVID_CACHE=$BUILD/cache

# shellcheck disable=SC2317 # parallel calls it
run_unit() {
    TEST_LOCALES=$BUILD/locales CMOCKA_MESSAGE_OUTPUT=TAP "$BUILD/${1%.c}" && return
    echo "not ok - $1 ended with status $?" # a crash or a sanitizer's report has no line of its own
    return 1
}
export -f run_unit

status=0
read -ra units <<< "${UNIT_SOURCES:-$(echo tests/unit/*.c)}"
parallel --will-cite run_unit ::: "${units[@]}" | tee -a "$log" || status=1
bats --tap --print-output-on-failure --jobs "$(nproc)" --no-parallelize-within-files "$@" |
    tee -a "$log" || status=1

skipped=$(grep -ci '^ok .*# skip' "$log")
echo "$(($(grep -c '^ok ' "$log") - skipped)) passed, $(grep -c '^not ok ' "$log") failed, $skipped skipped"
exit "$status"
