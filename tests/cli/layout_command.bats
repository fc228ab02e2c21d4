#!/usr/bin/env bats
# The command's source keeps to docs/architecture.md.
load helpers

# The command's folders, in the order of the document's table.
folders() {
    sed -n 's/^| .cli\/\([a-z]*\)\/. .*/\1/p' "$ROOT/docs/architecture.md"
}

# included FILE...: the folders that the files include from.
included() {
    sed -n 's/^#include "\([a-z]*\)\/.*/\1/p' "$@" | sort -u
}

@test "the document lists every folder of the command" {
    equal "$(folders | sort)" "$(find "$ROOT/cli" -mindepth 1 -type d -printf '%P\n' | sort)"
}

@test "the command includes lib/base and its own folders in order, and nothing else" {
    allowed=base
    for folder in $(folders) .; do
        allowed+="|$folder"
        for used in $(included "$ROOT/cli/$folder"/*.[ch]); do
            [[ $used =~ ^($allowed)$ ]] || { echo "cli/$folder includes $used" >&2; return 1; }
        done
    done
    equal "$(included "$ROOT"/cli/support/* | xargs)" "base support"
}
