#!/usr/bin/env bats
# The commands in the README and the recipes work, and the links lead somewhere.
load helpers

commands() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```sh$/,/^```$/p' "$ROOT/$1" | grep -v '^```'
}

# The files that the pages speak of, and a shadervid that renders small and slow-paced.
prepare() {
    ln -s "$ROOT/samples" samples
    mkdir shaders media bin holiday
    cp "$ROOT"/docs/images/{blob,rick}.png holiday
    shader shaders/a.frag 'c = vec4(p.x / 32.);'
    jq -Rs '[{renderpass: [{type: "image", code: .}]}]' shaders/a.frag > export.json
    ffmpeg -v error -f lavfi -i sine=d=1 song.mp3
    ffmpeg -v error -f lavfi -i testsrc=s=16x16:d=1 -frames:v 1 photo.jpg
    cat > bin/shadervid <<END
#!/bin/sh
case "\$*" in
    *--headless*) exec "$BUILD/shadervid" \$(echo "\$*" | sed 's/1920/32/; s/1080/18/') ;;
    join* | devices) exec "$BUILD/shadervid" "\$@" ;;
    *) exec "$BUILD/shadervid" "\$@" -s 32x18 -r 5 ;;
esac
END
    chmod +x bin/shadervid
    PATH=$PWD/bin:$PATH
}

@test "the README's commands run" {
    commands README.md | sed "s|^make |MAKEFLAGS= make -n -C '$ROOT' |" | bash -e > /dev/null
    equal "$(probe rick.mp4 nb_read_frames) $(probe rick.gif nb_read_frames) $(find frames -type f | wc -l)" "20 20 11"
}

@test "the recipes run" {
    commands docs/recipes.md > recipes.sh
    bash -e recipes.sh
    cmp by-hand.mp4 by-sheet.mp4
    equal "$(probe whole.mp4 nb_read_frames) $(probe dot.mov pix_fmt) $(find . -name '00*.png' ! -path '*/a/*' | wc -l)" "20 yuva444p12le 420"
    equal "$(probe reel.mp4 nb_read_frames) $(pixel faded.mp4 16 9)" "38 0 0 0 255"
    equal "$(probe ending.mp4 width,nb_read_frames) $(probe hdr.mp4 color_transfer)" "16,5 smpte2084"
    equal "$(probe post.gif nb_read_frames) $(probe printed.mp4 nb_read_frames) $(probe captioned.mp4 nb_read_frames)" "15 15 15"
}

@test "every link in the docs leads to a file" {
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
        while read -r link; do
            [ -e "$(dirname "$page")/$link" ] || { echo "$page: $link"; return 1; }
        done < <(grep -oE '\]\([^)#: ]+\.[a-z0-9]+|\]\(LICENSE' "$page" | cut -c3- || true)
    done
}
