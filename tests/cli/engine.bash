# For the tests of the native engine.

# Compiled code where there can be any, and else the interpreter.
setup_file() {
    ENGINE=$(shadervid devices --json | jq -r '.engines[0].id | sub(":.*"; "")')
    export ENGINE
}

need_native() {
    [ "$ENGINE" = native ] || skip "there is no native device"
}

need_native_by_default() {
    need_native
    shadervid devices --json | jq -e 'all(.devices[]; .kind != "gpu")' > /dev/null || skip "auto takes the GPU"
}
