#!/usr/bin/env bats
# The commands of the Dockerfile and of the GitHub action, run here with no engine and no runner.
load ../cli/helpers

prepare() {
    mkdir -p bin 'work/my shaders'
    shader 'work/my shaders/a.frag' 'c = vec4(.2);'
    unset MAKEFLAGS
}

# action SHADERS OPTIONS: each `run` step, in the shell and with the variables that a runner gives.
action() {
    local steps step inputs
    steps=$(/usr/bin/python3 -c 'import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)' \
        < "$ROOT/action.yml" | jq -c '.runs.steps[] | select(.run)')
    : > ../paths
    while read -r step; do
        readarray -d '' inputs < <(jq -j --arg path "$1" --arg options "$2" '.env // {} | to_entries[] |
            "\(.key)=\({"${{ inputs.path }}": $path, "${{ inputs.options }}": $options}[.value])\u0000"' <<< "$step")
        env "${inputs[@]}" GITHUB_ACTION_PATH="$ROOT" GITHUB_WORKSPACE="$PWD" GITHUB_PATH="$PWD/../paths" \
            PATH="$(tr '\n' : < ../paths)${PATH#"$BUILD:"}" bash -eo pipefail -c "$(jq -r .run <<< "$step")" || return
    done <<< "$steps"
}

@test "the action fails with an annotation and a gallery, and passes once there are references" {
    cd work
    run -1 action 'my shaders' ''
    says "::error file=my shaders/a.frag::"
    [ -s "$(sed -n 's/^ *path: \(.\)/\1/p' "$ROOT/action.yml")/index.html" ]
    run -0 action 'my shaders' $'--update\n--strict'
    run -0 action . ''
    says "1 passed"
}

@test "the Dockerfile's commands make a package whose command tests a folder" {
    # shellcheck disable=SC2016 # for the script
    printf '#!/bin/sh\n[ "$1" = update ] || exec %s --simulate "$@"\n' "$(command -v apt-get)" > bin/apt-get
    chmod +x bin/apt-get
    sed -n 's/^RUN //p' "$ROOT/Dockerfile" | sed 's/$/ || exit/' > steps.sh
    run -0 env -C "$ROOT" -u BUILD PATH="$PWD/bin:$PATH" sh "$PWD/steps.sh"
    says "Inst shadervid"
    dpkg-deb --extract "$ROOT"/build/shadervid_*.deb root
    readarray -t command < <(sed -n 's/^\(ENTRYPOINT\|CMD\) //p' "$ROOT/Dockerfile" | jq -r '.[]')
    cd work
    "../root/usr/bin/${command[0]}" "${command[@]:1}" --update
    equal "$(pixel 'golden/my shaders/a/00419.png' 0 0)" "51 51 51 255"
}
