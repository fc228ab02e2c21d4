#!/bin/sh
# compile-commands.sh MAKE ARGS...: prints, as a compilation database, the commands with which that
# make would compile each C file.
set -eu
commands=$("$@" --dry-run --always-make V=1)

printf '%s\n' "$commands" | sed 's/[\\"]/\\&/g' | awk -v folder="$PWD" '
    BEGIN { printf "[" }
    / -o / {
        for (i = 2; i <= NF; i++)
            if ($i ~ /\.c$/)
                printf "%s\n  {\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"%s\"}",
                    count++ ? "," : "", folder, $i, $0
    }
    END { print "\n]" }'
