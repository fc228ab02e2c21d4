#!/usr/bin/env bash
# stubs.sh BUILD FILE...: runs bats files against a shadervid that only exits 0, and one that only
# exits 1. A test that runs the command and still passes cannot fail, so it is named, and this fails.
set -euo pipefail
build=$(realpath "$1")
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# check_file CODE FILE: prints the file's tests that ran the stub and did not fail.
# shellcheck disable=SC2317 # parallel calls it
check_file() {
    local folder report
    folder=$(mktemp -d -p "$scratch")
    ln -s "$build"/* "$folder"
    rm "$folder/shadervid"
    # shellcheck disable=SC2016 # the stub expands it
    printf '#!/bin/sh\necho "$BATS_TEST_NUMBER" >> "%s"\nexit %s\n' "$folder/callers" "$1" > "$folder/shadervid"
    chmod +x "$folder/shadervid"
    touch "$folder/callers"
    report=$(BUILD=$folder PATIENCE=1 bats --tap "$2" 2>&1 < /dev/null)
    [ "$(grep -cE '^(not )?ok ' <<< "$report")" = "$(bats --count "$2")" ] ||
        { echo "$2 did not run to its end: $report"; return; }
    grep '^ok ' <<< "$report" | while read -r _ number name; do
        ! grep -qx "$number" "$folder/callers" || echo "$2: passes if shadervid only exits $1: $name"
    done
}
export -f check_file
export build scratch

faults=$(parallel --will-cite check_file ::: 0 1 ::: "$@")
[ -z "$faults" ] || { echo "$faults"; exit 1; }
echo "Every test that runs shadervid fails against both stubs."
