#include "options/controls.h"

#include "options/readers.h"

#include <ctype.h>
#include <math.h>

void read_mouse(const Reading *r) {
    MouseSetting mouse = {.at = whole(0), .where = r->origin.where};
    char *time = text_copy(r->arena, r->value), *place = strchr(time, '=');
    mouse.keyed = place != NULL;
    if (place) *place++ = 0;
    if (place && !parse_time(text_trim(r->arena, time), &mouse.at))
        reject_value(r, "give the time as 2, 1.5s or 1:30");
    place = text_trim(r->arena, place ? place : time);
    mouse.up = mouse.keyed && same_caseless(place, "up");
    Numbers numbers = {0};
    if (!mouse.up && (!parse_numbers(r->arena, place, &numbers) || numbers.count != 2))
        reject_value(r, "give X,Y, TIME=X,Y or TIME=up");
    for (int i = 0; i < numbers.count; i++) {
        mouse.place[i] = numbers.at[i];
        if (fabs(numbers.at[i]) > MOUSE_REACH)
            reject_value(r, "give fractions of the picture, such as 0.5,0.5, and not pixels");
    }
    /* The command line's drag replaces a pragma's, and so does one that names no time. */
    Settings *s = r->settings;
    if (!mouse.keyed || (s->mouse.count && s->mouse.at[0].where && !mouse.where))
        s->mouse.count = 0;
    PUSH(r->arena, s->mouse, mouse);
}

/* JavaScript's key codes, in runs. */
static const struct {
    int first;
    const char *names;
} key_names[] = {{8, "backspace|tab"},
                 {13, "enter"},
                 {13, "return"},
                 {16, "shift|ctrl|alt|pause|capslock"},
                 {27, "escape"},
                 {27, "esc"},
                 {32, "space|pageup|pagedown|end|home|left|up|right|down"},
                 {45, "insert|delete"},
                 {112, "f1|f2|f3|f4|f5|f6|f7|f8|f9|f10|f11|f12"},
                 {186, "semicolon|equal|comma|minus|period|slash|backquote"},
                 {219, "bracketleft|backslash|bracketright|quote"}};

static int key_code(const Reading *r, const char *name) {
    /* One digit is the key that bears it. */
    if ((is_digit(*name) || (is_letter(*name) && *name != '_')) && !name[1]) return toupper(*name);
    int64_t code = 0;
    if (parse_integer(name, &code) && code >= 0 && code < KEY_CODES) return (int)code;
    Builder all = {0};
    for (int i = 0; i < COUNT(key_names); i++) {
        const int index = word_index(name, key_names[i].names);
        if (index >= 0) return key_names[i].first + index;
        append_format(r->arena, &all, "%s|", key_names[i].names);
    }
    reject_value(r, "give a letter, a digit, a name such as left or space, or a code up to %d%s",
                 KEY_CODES - 1, did_you_mean(r->arena, name, all.at));
}

/* T1-T2, T1- for ever, or T for a tap. */
static bool read_span_held(char *span, KeySetting *key) {
    char *until = *span ? strchr(span + 1, '-') : NULL;
    if (until) *until++ = 0;
    if (!parse_time(span, &key->from)) return false;
    if (!until) key->until = key->from;
    return !until || !*until ||
           (parse_time(until, &key->until) && ratio_compare(key->from, key->until) <= 0);
}

void read_key_press(const Reading *r) {
    char *name = text_copy(r->arena, r->value), *span = strrchr(name, '@');
    if (span) *span++ = 0;
    KeySetting key = {.code = key_code(r, name), .from = whole(0), .where = r->origin.where};
    if (span && !read_span_held(span, &key))
        reject_value(r, "give the times as 1-2.5, the earlier first; 1- is for ever, and 1 a tap");
    Settings *s = r->settings;
    if (s->presses.count && s->presses.at[0].where && !key.where) s->presses.count = 0;
    PUSH(r->arena, s->presses, key);
}

void read_ease(const Reading *r) {
    char *name = text_copy(r->arena, r->value), *kind = strchr(name, '=');
    if (kind) *kind++ = 0;
    char *colon = kind ? strrchr(name, ':') : NULL;
    const char *pass = colon ? text_slice(r->arena, name, (size_t)(colon - name)) : NULL;
    if (colon) name = colon + 1;
    if (kind && !is_letter(*name)) reject_value(r, "'%s' is not a GLSL name", name);
    PUSH(r->arena, r->settings->eases,
         (EaseSetting){pass, kind ? name : NULL,
                       (Ease)read_keyword_from(r, kind ? kind : name, EASE_WORDS),
                       r->origin.where});
}
