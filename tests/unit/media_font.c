/* Text as pixels. The figures are DejaVu Sans's own, from its tables of metrics and kerning. */
#include "decode/font.h"

#include <setjmp.h>

#include <cmocka.h>

enum { EM = 256 }; /* an eighth of the font's 2048 units */

static Lettering draw(const char *text) {
    Log log;
    log_init(&log);
    Font *font = font_open(&log, "DejaVu Sans", EM);
    assert_non_null(font);
    Lettering lettering;
    assert_true(font_draw(font, text, &lettering));
    font_close(font);
    log_destroy(&log);
    return lettering;
}

static int width_of(const char *text) {
    const Lettering lettering = draw(text);
    free(lettering.coverage);
    return lettering.width;
}

static void a_letter_stands_upright_on_the_baseline(void **state) {
    enum { BASELINE = 238, CAPITAL_HEIGHT = 187, STEM = 38, FOOT = 120 };
    const Lettering l = draw("L");
    assert_int_equal(l.coverage[(BASELINE - 2) * l.width + FOOT], 255);
    assert_int_equal(l.coverage[(BASELINE + 2) * l.width + FOOT], 0);
    const uint8_t *top = l.coverage + (BASELINE - CAPITAL_HEIGHT + 2) * l.width;
    assert_int_equal(top[STEM], 255);
    assert_int_equal(top[FOOT], 0);
    free(l.coverage);
}

static void text_is_shaped(void **state) {
    assert_in_range(width_of("A") + width_of("V") - width_of("AV"), 15, 18);
    assert_int_equal(width_of("e\u0301"), width_of("e"));
    assert_int_equal(width_of(""), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_letter_stands_upright_on_the_baseline),
                                       cmocka_unit_test(text_is_shaped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
