/* A caller's locale with a decimal comma changes nothing, and is left as it was. */
#include "base/util.h"
#include "shadervid.h"

#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static void numbers_keep_their_point(void **state) {
    static const char text[] = "/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"float\", "
                               "\"DEFAULT\": 0.2}]}*/ uniform float b;"
                               "void main() { gl_FragColor = vec4(a, b, float[int(2.5 * 2.)](0., "
                               "0., 0., 0., 1.)[4], 1); }";
    /* Set for this call alone, because glibc's newlocale() leaks while it is set. */
    const char *folder = getenv("TEST_LOCALES");
    if (folder) setenv("LOCPATH", folder, 1);
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    unsetenv("LOCPATH");
    sv_job *job = sv_job_new();
    assert_int_equal(sv_job_set_source(job, "a.fs", text, strlen(text)) |
                         sv_job_set(job, "size", "1") | sv_job_set(job, "samples", "2") |
                         sv_job_set(job, "uniform", "b=0.4") | sv_job_set(job, "timeout", "99.5"),
                     SV_OK);
    uint8_t pixel[4];
    assert_int_equal(sv_job_frame(job, 0, pixel, 4, 4), SV_OK);
    assert_memory_equal(pixel, ((uint8_t[]){51, 102, 255, 255}), 4);
    assert_string_equal(sv_job_get(job, "timeout"), "99.5");
    sv_job_free(job);
    assert_string_equal(localeconv()->decimal_point, ",");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_keep_their_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
