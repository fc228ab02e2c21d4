/* --ease, --keys, --mouse and --key. The shaders show their numbers as bytes. */
#include "small_jobs.h"

#include "base/bounds.h"

static void save_shaders(void) {
    save("keyed.frag", "uniform float zoom; uniform vec2 pos = vec2(7, 9); uniform float w[2];\n"
                       "void main() { gl_FragColor = vec4(zoom + w[1], pos, 255) / 255.; }");
    /* A sign shows as an offset from 128. */
    save("toy.frag", "void mainImage(out vec4 c, vec2 p) { c = (iMouse + 128.) / 255.; }");
}

static void each_ease_follows_its_formula(void **state) {
    (void)state;
    save_shaders();
    static const NamedValue cases[] = {
        {"linear", "0, 32, 64, 96, 128, 128"}, {"smooth", "0, 20, 64, 108, 128, 128"},
        {"in", "0, 8, 32, 72, 128, 128"},      {"out", "0, 56, 96, 120, 128, 128"},
        {"step", "0, 0, 0, 0, 128, 128"},      {"zoom=in ease=step", "0, 8, 32, 72, 128, 128"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const char *options =
            text_format(&scratch, "uniform=zoom@4=128 uniform=zoom@0=0 ease=%s", cases[i].name);
        assert_string_equal(shown("keyed.frag", options, 6, 1), cases[i].value);
    }
    /* Between its inner keys, Catmull and Rom's curve through a parabola is that parabola. */
    assert_says(shown("keyed.frag",
                      "uniform=zoom@0=0 uniform=zoom@4=16 uniform=zoom@8=64 uniform=zoom@12=144 "
                      "ease=spline",
                      9, 1),
                ", 16, 25, 36, 49, 64");
    shown("keyed.frag", "uniform=zoom@0=0 uniform=zoom@4=16 ease=zom=in", 1, 1);
    assert_says(built(&warnings), "did you mean 'zoom'");
    assert_string_equal(shown("keyed.frag",
                              "uniform=zoom@0=0 uniform=zoom@2=16 ease=keyed:zoom=step "
                              "ease=zoom=in ease=other:zoom=out",
                              3, 1),
                        "0, 0, 16");
    assert_says(built(&warnings), "--ease other:zoom has no effect");
}

static void a_sheet_gives_each_column_its_own_keys(void **state) {
    (void)state;
    save_shaders();
    save("k.csv", "time,zoom,pos.x\n0,0,\n1,,10\n2,100,\n3,,30\n");
    assert_string_equal(shown("keyed.frag", "keys=k.csv", 4, 3),
                        "0 10 9, 50 10 9, 100 20 9, 100 30 9");
    assert_string_equal(shown("keyed.frag", "keys=k.csv uniform=pos=1,2 ease=pos.x=step", 3, 3),
                        "0 10 2, 50 10 2, 100 10 2");
    save("k.csv", "frame,w[1],pos\n1,10,\"1,2\"\n3,30,\"5,6\"\n");
    assert_string_equal(shown("keyed.frag", "keys=k.csv fps=30 start=5", 4, 3),
                        "10 1 2, 10 1 2, 20 3 4, 30 5 6");
    assert_string_equal(shown("keyed.frag", "keys=k.csv warmup=2", 3, 1), "10, 10, 20");
    save("k.csv", "frame,mouse.x,mouse.y\n1,.1,.5\n3,.3,\n4,up,\n");
    assert_string_equal(
        shown("toy.frag", "keys=k.csv fps=30 size=100 alpha=yes", 5, 4),
        shown("toy.frag", "mouse=1=.1,.5 mouse=3=.3,.5 mouse=4=up size=100 alpha=yes", 5, 4));
}

static void a_sheet_may_be_saved_in_many_ways(void **state) {
    (void)state;
    save_shaders();
    static const char *const sheets[] = {
        "time,zoom\n0.5,10.5\n2.5,1010.5\n", "\xef\xbb\xbfTime;ZOOM\r\n0,5;10,5\r\n2,5;1.010,5\r\n",
        "My film, take 2\n\n,,\n,zoom,time,notes\n1,\"1,010.5\",2.5s,end\n,,,\n2,1050%,500ms,\n",
        "sep=;\ntime (s);zoom;\n\"0:00,5\";10,500;\n2,500;1 010,5;",
        "time\tzoom\n5e-1\t 10.5 \n2.5\t1.0105E+03\n"};
    for (int i = 0; i < COUNT(sheets); i++) {
        save("k.csv", sheets[i]);
        assert_string_equal(shown("keyed.frag", "keys=k.csv start=0.501 fps=10", 3, 1),
                            "11, 61, 111");
    }
    save_bytes("k.csv", "\xff\xfet\0i\0m\0e\0\t\0z\0o\0o\0m\0\n\0\x31\0\t\0\x38\0", 28);
    assert_string_equal(shown("keyed.frag", "keys=k.csv", 1, 1), "8");
}

static void a_bad_sheet_is_refused_with_its_row(void **state) {
    (void)state;
    save_shaders();
    static const NamedValue cases[] = {
        {"0,1\n1,2\n", "k.csv has no header"},
        {"title\ntime,zom\n0,1\n", "row 2: the shader has no uniform 'zom'; did you mean 'zoom'"},
        {"time,zoom\n0,1\n\n1,#REF!\n", "row 4: zoom is '#REF!'"},
        {"time,zoom\n0,1,5\n", "row 2: it has 3 cells"},
        {"time,zoom\n,1\n", "row 2: it has a key of zoom and no time"},
        {"time;zoom\n0;1,250\n", "row 2: '1,250' may have decimals or thousands"},
        {"frame,zoom\n0.5,1\n", "row 2: the frame '0.5'"},
        {"time,pos\n0,1\n", "row 2: pos takes 2 numbers"},
        {"time,zoom,notes\n0,1,\"a\n1,2,\n", "row 2: a quote is never closed"},
        {"time,mouse.x\n0,640\n", "row 2: give mouse.x in fractions"},
        {"time,zoom,zoom\n0,1,2\n", "two columns are named zoom"},
        {"time,zoom\n", "no keys follow"}};
    for (int i = 0; i < COUNT(cases); i++) {
        save("k.csv", cases[i].name);
        assert_says(shown("keyed.frag", "keys=k.csv", 1, 1), cases[i].value);
    }
}

static void a_sheet_holds_keys_up_to_the_limit(void **state) {
    (void)state;
    save_shaders();
    Builder text = {0};
    append(&scratch, &text, "frame,zoom,pos.x,pos.y,w[0]\n");
    for (int row = 0; row < LIMIT_KEYS / 4; row++) {
        char line[40];
        snprintf(line, sizeof line, "%d,%d,1,2,0\n", row, row % 251);
        append(&scratch, &text, line);
    }
    save("k.csv", text.at);
    assert_string_equal(shown("keyed.frag", "keys=k.csv", 2, 3), "0 1 2, 1 1 2");
    append(&scratch, &text, "250000,1\n");
    save("k.csv", text.at);
    assert_says(shown("keyed.frag", "keys=k.csv", 1, 1), "row 250002: past the limit");
}

static void the_mouse_clicks_as_on_shadertoy(void **state) {
    (void)state;
    save_shaders();
    assert_string_equal(
        shown("toy.frag",
              "size=100x50 alpha=yes mouse=1=.29,.2 mouse=3=.49,.6 mouse=4=up mouse=6=.1,.1 "
              "mouse=7=up",
              7, 4),
        "128 128 128 128, 157 138 157 138, 167 148 157 118, 177 158 157 118, 177 158 99 118, "
        "177 158 99 118, 138 133 138 133");
    assert_string_equal(shown("toy.frag", "size=10 alpha=yes mouse=.5,.2", 2, 4),
                        "133 130 133 130, 133 130 133 126");
    assert_says(shown("toy.frag", "mouse=640,360", 1, 1), "not pixels");
    assert_says(shown("toy.frag", "mouse=1=up", 1, 1), "only ever let go");
}

static void the_mouse_comes_in_each_hosts_units(void **state) {
    (void)state;
    save("a.frag",
         "uniform vec2 u_mouse; void main() { gl_FragColor = vec4(u_mouse, 0, 255) / 255.; }");
    assert_string_equal(shown("a.frag", "size=100x50", 1, 2), "0 50");
    assert_string_equal(
        shown("a.frag", "size=100x50 mouse=0=0,0 mouse=2=.8,.8 ease=mouse=in", 3, 2),
        "0 0, 20 10, 80 40");
    save("a.frag", "uniform vec2 mouse; void main() { gl_FragColor = vec4(mouse, 0, 1); }");
    assert_string_equal(shown("a.frag", "size=8 mouse=.2,.6", 1, 2), "51 153");
    save("a.frag", "#pragma shadervid --mouse 0=1,1 --mouse 1=0,0\no = vec4(m, 0, 1);");
    assert_string_equal(shown("a.frag", "mouse=1=.2,.6", 1, 2), "51 153");
}

static void a_key_is_held_pressed_and_toggled(void **state) {
    (void)state;
    save("a.frag", "void mainImage(out vec4 c, vec2 p) { for (int i = 0; i < 3; i++)\n"
                   "c[i] = texelFetch(iChannel0, ivec2(CODE, i), 0).x / 255.; }");
    assert_string_equal(shown("a.frag",
                              "texture=iChannel0=builtin:keyboard define=CODE=37 key=left@1-2.5 "
                              "key=37@2-3 key=Left@4.2 key=a@0-9",
                              7, 3),
                        "0 0 0, 1 1 1, 1 0 1, 0 0 1, 0 0 1, 1 1 0, 0 0 0");
    assert_string_equal(
        shown("a.frag", "texture=iChannel0=builtin:keyboard define=CODE=65 key=a", 2, 3),
        "1 1 1, 1 0 1");
    assert_says(shown("a.frag", "key=spcae@1-2", 1, 1), "did you mean 'space'");
    assert_says(shown("a.frag", "key=a@2-1", 1, 1), "the earlier first");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_ease_follows_its_formula),
                                       cmocka_unit_test(a_sheet_gives_each_column_its_own_keys),
                                       cmocka_unit_test(a_sheet_may_be_saved_in_many_ways),
                                       cmocka_unit_test(a_bad_sheet_is_refused_with_its_row),
                                       cmocka_unit_test(a_sheet_holds_keys_up_to_the_limit),
                                       cmocka_unit_test(the_mouse_clicks_as_on_shadertoy),
                                       cmocka_unit_test(the_mouse_comes_in_each_hosts_units),
                                       cmocka_unit_test(a_key_is_held_pressed_and_toggled)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
