#!/usr/bin/env bats
# The helpers fail when they should.
load helpers

# outcome CODE BODY: bats exits so on a test with this body.
outcome() {
    printf 'load %q\n@%s "inner" {\n%s\n}\n' "$BATS_TEST_DIRNAME/helpers" test "$2" > inner.bats
    run "-$1" bats inner.bats
}

@test "comparisons refuse empty values, and near refuses words" {
    run -1 equal "" ""
    run -1 near "" "" 1
    run -1 near N/A 0 1
    run -1 says ""
    run -1 empty x
    near "1 -2.5e0" "2 -2" 1
}

# shellcheck disable=SC2016 # the inner test expands them
@test "a failure in a pipe or a substitution fails the test" {
    outcome 0 'equal "$(echo a | cat)" a; run -1 false'
    outcome 1 'false | cat'
    outcome 1 'equal "$(echo a; false)" a'
    outcome 1 'equal "$(false | cat; echo a)" a'
    outcome 1 'cat < <(false)'
}

@test "no file replaces the setup that makes it so" {
    run -1 grep -rn --include '*.bats' '^setup *()' "$ROOT/tests"
}
