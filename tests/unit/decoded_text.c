/* A job's hash covers decoded text, so stored work resumes only while these bytes give this text.
 */
#include "base/encoding.h"

#include <cmocka.h>

#define DECODES(bytes, text) assert_decodes(bytes, sizeof bytes - 1, text)

static void assert_decodes(const char *bytes, size_t size, const char *text) {
    Arena arena = {0};
    assert_string_equal(decode_text(&arena, bytes, size), text);
    arena_free(&arena);
}

static void utf8_is_made_plain(void **state) {
    DECODES("\ufeff// 日本 🎨\r\nx\u00a0y\u200b\rz\x1a", "// 日本 🎨\nx y\nz");
}

static void utf16_needs_no_mark(void **state) {
    DECODES("\xff\xfe/\0\xe9\0\x3c\xd8\xa8\xdf\r\0\n\0", "/é🎨\n");
    DECODES("\xfe\xff\0/\0\xe9\xd8\x3c\xdf\xa8", "/é🎨");
    DECODES("/\0/\0\xe9\0", "//é");
    DECODES("\0/\0/\0\xe9", "//é");
    DECODES("/\0/\0\n", "//\n");
    DECODES("/\0/\0\x01\xdc/\0", "//\ufffd/");
}

static void half_a_pair_is_hashed_as_in_the_first_release(void **state) {
    static const char bytes[] = "/\0/\0\x3d\xd8\r\0\n\0x\0";
    Arena arena = {0};
    DECODES(bytes, "//\ufffd\nx");
    /* 0x10000 + (0x3d << 10) + '\r' */
    assert_string_equal(decode_text_as_hashed(&arena, bytes, 12), "//\U0001f40d\nx");
    assert_null(decode_text_as_hashed(&arena, "\xfe\xff\xd8\x3c\xdf\xa8\xd8\x3c", 8));
    arena_free(&arena);
}

static void stray_bytes_are_windows_1252(void **state) {
    DECODES("// \xa9 I\xf1igo \x93\x80\x94", "// © Iñigo “€”");
    DECODES("// é and \xe9, cut \xe6\x97", "// é and é, cut æ—");
    DECODES("\x81 \xc0\x80 \xed\xa1\x80 \xf5\xb0\xb0\xb0", "\ufffd À€ í¡€ õ°°°");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_is_made_plain), cmocka_unit_test(utf16_needs_no_mark),
        cmocka_unit_test(half_a_pair_is_hashed_as_in_the_first_release),
        cmocka_unit_test(stray_bytes_are_windows_1252)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
