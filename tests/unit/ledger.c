/* Which claims clash, in a scratch folder. */
#include "base/ledger.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

typedef struct {
    const char *path;
    FrameRun frames;
} Use;

/* The first is written. The second is read, or else written too. */
static const struct {
    Use first, second;
    bool is_read;
    const char *clash;
} cases[] = {
    {{"real/a", {0}}, {"real/a", {0}}, true, "real/a"},
    {{"real/a", {0}}, {"real/b", {0}}, true, NULL},
    {{"real/hard", {0}}, {"real/a", {0}}, true, "real/a"},
    {{"linked/a", {0}}, {"real/a", {0}}, true, "real/a"},
    {{"new/../real/a", {0}}, {"real/a", {0}}, true, "real/a"},
    {{"linked/new/x", {0}}, {"real/./new//x", {0}}, false, "linked/new/x"},
    {{"dangling", {0}}, {"real/absent", {0}}, false, "dangling"},
    {{"new", {0}}, {"new/x", {0}}, false, "new"},
    {{"new/x", {0}}, {"new/y", {0}}, false, NULL},
    {{"/dev/null", {0}}, {"/dev/null", {0}}, true, NULL},
    {{"linked/%d.png", {0, 9, 2}}, {"real/4.png", {0}}, true, "real/4.png"},
    {{"linked/%d.png", {0, 9, 2}}, {"real/5.png", {0}}, true, NULL},
    {{"real/%d.png", {7, 1, 1}}, {"real/a", {0}}, true, "real/a"}, /* a symbolic link */
    {{"real/%d.png", {8, 1, 1}}, {"real/a", {0}}, true, "real/a"}, /* a hard one */
    {{"new/%d.png", {0, 11, 1}}, {"new/%02d.png", {0, 11, 1}}, false, "new/10.png"},
    {{"new/%d.png", {0, 10, 1}}, {"new/%02d.png", {0, 10, 1}}, false, NULL},
    {{"new/a%d.png", {0, 99, 1}}, {"new/a1%d.png", {5, 1, 1}}, false, "new/a15.png"},
    {{"%d.png", {0, 100000000, 1}}, {"%d.exr", {0, 100000000, 1}}, false, NULL},
    {{"%d.png", {0, 5, 1}}, {"%d.png", {5, 5, 1}}, false, NULL},
};

static Claim claim_of(Arena *arena, Use use, bool is_written) {
    Claim claim = {use.path, .is_written = is_written};
    if (use.frames.count) PUSH(arena, claim.frames, use.frames);
    return claim;
}

static void clashes_are_by_identity(void **state) {
    (void)state;
    char folder[] = "/tmp/shadervid-ledger-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder) || mkdir("real", 0777) || close(creat("real/a", 0666)) ||
                         link("real/a", "real/hard") || link("real/a", "real/8.png") ||
                         symlink("a", "real/7.png") || symlink("real", "linked") ||
                         symlink("real/absent", "dangling"),
                     0);
    int wrong = 0;
    for (int i = 0; i < COUNT(cases); i++) {
        Arena arena = {0};
        Claim both[] = {claim_of(&arena, cases[i].first, true),
                        claim_of(&arena, cases[i].second, !cases[i].is_read)};
        const char *found = claims_clash(&arena, (Claims){both, 2, 2}).path;
        if (found ? !same(found, cases[i].clash) : cases[i].clash != NULL) {
            print_error("case %d: %s\n", i, found ? found : "no clash");
            wrong++;
        }
        arena_free(&arena);
    }
    static const char *const made[] = {"real/a",   "real/hard", "real/7.png", "real/8.png",
                                       "dangling", "linked",    "real"};
    for (int i = 0; i < COUNT(made); i++) assert_int_equal(remove(made[i]), 0);
    assert_int_equal(remove(folder), 0);
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(clashes_are_by_identity)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
