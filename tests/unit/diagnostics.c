/* Errors and warnings as data. */
#include "base/diagnostics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static void assert_diagnostic(const sv_diagnostic *found, sv_diagnostic wanted) {
    assert_non_null(found);
    assert_int_equal(found->severity, wanted.severity);
    assert_string_equal(found->file ? found->file : "(none)", wanted.file ? wanted.file : "(none)");
    assert_int_equal(found->line, wanted.line);
    assert_int_equal(found->column, wanted.column);
    assert_string_equal(found->message, wanted.message);
}

static void text_is_split_at_headings_and_loses_its_excerpts(void **state) {
    static Diagnostics list;
    diagnostics_add(&list, SV_SEVERITY_ERROR,
                    "12:3:4:5: error: one\nand more\n    // b:1:1: error: no\n       ^\n"
                    "a: error: b.frag:6:7: note: included from here");
    diagnostics_add(&list, SV_SEVERITY_WARNING, "--time 1:02:03: too late\nby far\n");
    assert_int_equal(list.count, 3);
    assert_diagnostic(list.at, (sv_diagnostic){SV_SEVERITY_ERROR, "12:3", 4, 5, "one\nand more"});
    assert_diagnostic(list.at + 1, (sv_diagnostic){SV_SEVERITY_NOTE, "a: error: b.frag", 6, 7,
                                                   "included from here"});
    assert_diagnostic(list.at + 2, (sv_diagnostic){SV_SEVERITY_WARNING, NULL, 0, 0,
                                                   "--time 1:02:03: too late\nby far"});
}

static void warnings_leave_room_for_the_error(void **state) {
    static Diagnostics list;
    for (int i = 0; i < 1000; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", i / 2);
        diagnostics_add(&list, SV_SEVERITY_WARNING, text);
    }
    diagnostics_add(&list, SV_SEVERITY_ERROR, "last");
    assert_int_equal(list.count, 193);
    assert_string_equal(list.at[191].message, "191");
    assert_string_equal(list.at[192].message, "last");
}

static void a_job_lists_those_of_its_last_call(void **state) {
    const char *text = "#define N 1\nvoid main() {\n  gl_FragColor = vec4(N) }";
    sv_job *job = sv_job_new();
    assert_int_equal(sv_job_set_source(job, "a.frag", text, strlen(text)), SV_OK);
    assert_int_equal(sv_job_set(job, "define", "N=2"), SV_OK);
    for (int turn = 0; turn < 2; turn++) {
        assert_int_equal(sv_job_check(job), SV_SHADER);
        assert_diagnostic(
            sv_job_diagnostic(job, 0),
            (sv_diagnostic){SV_SEVERITY_WARNING, "a.frag", 1, 9,
                            "this overrides -D N; put it inside #ifndef N to let -D win"});
        assert_diagnostic(sv_job_diagnostic(job, 1), (sv_diagnostic){SV_SEVERITY_ERROR, "a.frag", 3,
                                                                     26, "expected ';', not '}'"});
        assert_null(sv_job_diagnostic(job, 2));
    }
    assert_int_equal(sv_job_set(job, "size", "big"), SV_USAGE);
    assert_diagnostic(sv_job_diagnostic(job, 0),
                      (sv_diagnostic){SV_SEVERITY_ERROR, NULL, 0, 0, sv_job_error(job)});
    assert_int_equal(sv_job_set(job, "size", "4"), SV_OK);
    assert_null(sv_job_diagnostic(job, 0));
    sv_job_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_split_at_headings_and_loses_its_excerpts),
        cmocka_unit_test(warnings_leave_room_for_the_error),
        cmocka_unit_test(a_job_lists_those_of_its_last_call)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
