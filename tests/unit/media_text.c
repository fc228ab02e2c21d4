/* text: as pixels. Unicode has a character for each joined form of an Arabic letter, and one that
 * forces an order, so what shaping should give can be spelt without it. */
#include "decode/typeset.h"
#include "media_fixture.h"

enum { WIDTH = 120, HEIGHT = 40 };

typedef struct {
    const char *words;
    InputPath font;
    bool is_file;
    uint8_t alpha[HEIGHT][WIDTH];
} Drawing;

static void draw_into(void *context) {
    Drawing *d = context;
    const Typeset *typeset = typeset_words(&test_inputs, d->words, d->font, d->is_file);
    typeset_require_glyphs(&test_arena, typeset);
    Canvas canvas = {0};
    assert_true(typeset_draw(&test_log, typeset, (Size){WIDTH, HEIGHT}, &canvas));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = canvas.picture.top + 4 * i;
        assert_int_equal(pixel[0] & pixel[1] & pixel[2], pixel[3] ? 255 : 0);
        d->alpha[i / WIDTH][i % WIDTH] = pixel[3];
    }
    canvas_free(&canvas);
}

static const Drawing *draw(const char *words, const char *font) {
    Drawing *drawing = NEW(&test_arena, Drawing);
    *drawing = (Drawing){.words = words, .font = {font, true}};
    assert_true(arena_try(&test_arena, draw_into, drawing));
    return drawing;
}

static bool alike(const Drawing *a, const Drawing *b) {
    return !memcmp(a->alpha, b->alpha, sizeof a->alpha);
}

static bool drawn_alike(const char *a, const char *b) {
    return alike(draw(a, NULL), draw(b, NULL));
}

static void assert_text_refused(Drawing drawing, const char *message) {
    assert_false(arena_try(&test_arena, draw_into, &drawing));
    assert_int_equal(test_log.status, SV_INPUT);
    if (!strstr(test_log.message, message)) fail_msg("got: %s", test_log.message);
    log_restart(&test_log, false, 0);
}

/* DejaVu Sans's I is a bar of 202 by 1493 units: at 38 pixels high, 5.14 wide. */
static void ink_is_centred_and_as_large_as_fits(void **state) {
    const Drawing *d = draw("I", NULL);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const int out = x < WIDTH / 2 ? WIDTH / 2 - 1 - x : x - WIDTH / 2;
            const int want = y == 0 || y == HEIGHT - 1 || out > 2 ? 0 : out < 2 ? 255 : 145;
            assert_in_range(abs(d->alpha[y][x] - want), 0, 4);
        }
    assert_true(drawn_alike(" ", "\n"));
}

static void lines_run_downwards(void **state) {
    const Drawing *d = draw("I\n\u2014", NULL);
    assert_true(d->alpha[2][WIDTH / 2] > 200 && !d->alpha[2][WIDTH / 2 + 6]);
    assert_true(d->alpha[HEIGHT - 2][WIDTH / 2 + 6] > 200);
    assert_true(drawn_alike("a\r\nb", "a\nb"));
}

static void scripts_are_shaped_and_ordered(void **state) {
    assert_true(drawn_alike("e\u0301", "\u00e9"));
    assert_true(drawn_alike("\u0628\u0628\u0628", "\ufe91\ufe92\ufe90"));
    assert_false(drawn_alike("\u0628\u0628\u0628", "\u0628\u200c\u0628\u200c\u0628"));
    const char override[] = {'\xe2', '\x80', '\xad', 0}; /* U+202D, left to right */
    assert_true(drawn_alike("x \u05d0\u05d1 12",
                            text_format(&test_arena, "%sx 12 \u05d1\u05d0", override)));
    assert_true(
        drawn_alike("\u05d0\u05d1 xy!", text_format(&test_arena, "%s!xy \u05d1\u05d0", override)));
}

/* DejaVu Serif has no Hebrew. */
static void another_font_gives_what_one_lacks(void **state) {
    const Drawing *mixed = draw("I\u05d0", "dejavu serif");
    assert_int_equal(test_inputs.files.count, 2);
    assert_non_null(strstr(test_inputs.files.at[0].path, "DejaVuSerif.ttf"));
    assert_false(alike(mixed, draw("I", "DejaVu Serif")));
    assert_false(alike(draw("I", "DejaVu Serif Bold"), draw("I", "DejaVu Serif")));
    Drawing from_file = {
        .words = "I\u05d0", .font = {test_inputs.files.at[0].path, true}, .is_file = true};
    assert_true(arena_try(&test_arena, draw_into, &from_file));
    assert_true(alike(&from_file, mixed));
}

static void what_is_missing_is_named(void **state) {
    assert_text_refused((Drawing){.words = "a\U0010fffd"}, "(U+10FFFD)");
    assert_text_refused((Drawing){.words = "a", .font = {"DejaVu Serf"}},
                        "did you mean 'DejaVu Serif'");
    assert_text_refused((Drawing){"a", {"no.ttf", true}, true}, "no.ttf");
    shell("echo words > bad.ttf");
    assert_text_refused((Drawing){"a", {"bad.ttf", true}, true}, "bad.ttf is not a font");
    assert_text_refused((Drawing){.words = text_format(&test_arena, "%16385s", "")},
                        "limit of 16384");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEDIA_TEST(ink_is_centred_and_as_large_as_fits), MEDIA_TEST(lines_run_downwards),
        MEDIA_TEST(scripts_are_shaped_and_ordered), MEDIA_TEST(another_font_gives_what_one_lacks),
        MEDIA_TEST(what_is_missing_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
