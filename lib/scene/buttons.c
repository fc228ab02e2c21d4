#include "scene/buttons.h"

#include <math.h>

enum { HELD, PRESSES, CLICK_X, CLICK_Y, WIDTH };

/* Adds a key that is like the last, and returns its numbers. */
static double *add_key(Arena *arena, Track *button, double time) {
    static const double untouched[WIDTH] = {0};
    if (!button->keys.count) {
        *button = (Track){.width = WIDTH, .ease = EASE_STEP};
        PUSH(arena, button->keys, (Key){-INFINITY, untouched});
    }
    double *numbers = NEW_ARRAY(arena, double, WIDTH);
    memcpy(numbers, button->keys.at[button->keys.count - 1].numbers, sizeof untouched);
    PUSH(arena, button->keys, (Key){time, numbers});
    return numbers;
}

void button_press(Arena *arena, Track *button, double time, const double *place) {
    double *numbers = add_key(arena, button, time);
    numbers[HELD] = 1;
    numbers[PRESSES]++;
    if (place) memcpy(numbers + CLICK_X, place, 2 * sizeof *place);
}

void button_release(Arena *arena, Track *button, double time) {
    add_key(arena, button, time)[HELD] = 0;
}

ButtonState button_at(const Track *button, Rational time, Rational delta) {
    if (!button->keys.count) return (ButtonState){0};
    double now[WIDTH], before[WIDTH];
    track_at(button, ratio_value(time), now);
    track_at(button, ratio_value(ratio_sub(time, delta)), before);
    const bool pressed = now[PRESSES] > before[PRESSES];
    return (ButtonState){.held = now[HELD] > 0 || pressed,
                         .pressed = pressed,
                         .released = now[PRESSES] - now[HELD] > before[PRESSES] - before[HELD],
                         .toggled = (int64_t)now[PRESSES] % 2,
                         .x = now[CLICK_X],
                         .y = now[CLICK_Y],
                         .ever_pressed = now[PRESSES] > 0};
}
