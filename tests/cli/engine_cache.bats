#!/usr/bin/env bats
# The cache of compiled code: whatever is in it, the picture is right.
load helpers
load engine

prepare() {
    need_native
    export SHADERVID_CACHE=$PWD/cache
    shader a.frag 'c = vec4(p.x, 1, 0, 1);'
}

draws() {
    equal "$(raw a.frag -s 1 --device native 2>&1)" "128 255 0 255"
}

# Each entry's name and inode, which changes when it is written again.
kept() {
    find cache -type f -printf '%p %i\n' | sort
}

# The entry that holds the machine code.
code() {
    grep -rl ELF cache
}

@test "a second run finds the verdict and the code, in a folder that is the user's alone" {
    draws
    before=$(kept)
    equal "$(wc -l <<< "$before")" 2
    empty "$(find cache -perm /077)"
    draws
    equal "$(kept)" "$before"
}

@test "an entry that is damaged, or that others could write, is made again" {
    draws
    entry=$(code)
    cp "$entry" good
    shader b.frag 'c = vec4(0, 0, p.x, 1);'
    SHADERVID_CACHE=$PWD/other shadervid check -q b.frag --device native
    for harm in 'truncate -s 0' 'truncate -s -1' 'sed -i s/shade/shape/' "cp $(grep -rl ELF other)" 'chmod g+w' 'chmod o+w'; do
        $harm "$entry"
        draws
        cmp "$entry" good
        equal "$(stat -c %a "$entry")" 600
    done
    rm "$entry"
    mkfifo "$entry"
    draws
}

@test "it draws with a cache that is missing, read-only or turned off" {
    touch file
    mkdir -m 500 locked
    for folder in "$PWD/file/below" /proc/none "$PWD/locked" ""; do SHADERVID_CACHE=$folder draws; done
    equal "$(entries)" "a.frag file locked"
}

@test "it is below XDG_CACHE_HOME, or else the home folder" {
    unset SHADERVID_CACHE
    XDG_CACHE_HOME=$PWD/xdg HOME=$PWD/home draws
    [ -d xdg/shadervid ]
    [ ! -e home ]
    XDG_CACHE_HOME='' HOME=$PWD/home draws
    [ -d home/.cache/shadervid ]
}

@test "runs at the same time share it, and leave whole entries only" {
    for i in 1 2 3; do
        raw a.frag -s 1 --device native > "$i.txt" 3>&- &
        runs+=($!)
    done
    wait "${runs[@]}"
    equal "$(cat ./?.txt | xargs)" "128 255 0 255 128 255 0 255 128 255 0 255"
    before=$(kept)
    equal "$(wc -l <<< "$before")" 2
    draws
    equal "$(kept)" "$before"
}

@test "a full shelf loses its least recently used entries, and nothing that is not ours" {
    draws
    entry=$(code)
    rm "$entry"
    shelf=${entry%/*}
    # A shelf is a sixteenth of the 256 MB.
    for year in 2001 2002 2003; do
        truncate -s 7M "$shelf/$(printf %064d $year)"
        touch -d $year-01-01 "$shelf/$(printf %064d $year)"
    done
    truncate -s 20M "$shelf/notes.txt"
    touch -d 2000-01-01 "$shelf/notes.txt"
    draws
    [ -f "$entry" ]
    equal "$(find "$shelf" -size +1M -printf '%f\n' | sed 's/^0*//' | sort | xargs)" "2002 2003 notes.txt"
}
