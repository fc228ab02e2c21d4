#include "dialect/controls.h"

#include "scene/buttons.h"

#include <math.h>

static Track axis_of(Arena *arena, Keys drag, int axis) {
    static const double middle = 0.5;
    Track track = {.first = axis, .width = 1};
    bool is_up = false;
    EACH (key, drag) {
        /* The pointer waits where it was let go, and jumps to the next press. */
        if (key->numbers && is_up && track.keys.count) {
            const Key last = track.keys.at[track.keys.count - 1];
            PUSH(arena, track.keys, last); /* which ends a spline there */
            PUSH(arena, track.keys, (Key){key->time, last.numbers});
        }
        is_up = !key->numbers;
        if (key->numbers && !isnan(key->numbers[axis]))
            PUSH(arena, track.keys, (Key){key->time, key->numbers + axis});
    }
    if (!track.keys.count) PUSH(arena, track.keys, (Key){0, &middle});
    return track;
}

Mouse mouse_through(Arena *arena, Keys drag) {
    Mouse mouse = {0};
    keys_sort(arena, drag);
    for (int axis = 0; axis < 2; axis++) PUSH(arena, mouse.place, axis_of(arena, drag, axis));
    bool is_down = false;
    EACH (key, drag) {
        if (key->numbers && !is_down) {
            double place[2];
            tracks_at(mouse.place, key->time, place);
            button_press(arena, &mouse.button, key->time, place);
        }
        if (!key->numbers && is_down) button_release(arena, &mouse.button, key->time);
        is_down = key->numbers != NULL;
    }
    return mouse;
}

static void apply_mouse(Arena *arena, Scene *scene) {
    const Settings *settings = &scene->settings;
    Keys drag = {0};
    bool has_point = false;
    EACH (mouse, settings->mouse) {
        /* With no time it is pressed at 0, or as the film starts if that is earlier. */
        if (!mouse->keyed && is_given(settings->start) && settings->start.num < 0)
            PUSH(arena, drag, (Key){ratio_value(settings->start), mouse->place});
        PUSH(arena, drag, (Key){ratio_value(mouse->at), mouse->up ? NULL : mouse->place});
        has_point |= !mouse->up;
    }
    if (has_point) scene->mouse = mouse_through(arena, drag);
    if (has_point || !drag.count) return;
    settings_blame(arena->log, settings, "mouse");
    reject(arena, SV_USAGE, "--mouse is only ever let go; give it a place too, such as 0=0.5,0.5");
}

static int by_key_and_time(const void *a, const void *b) {
    const KeySetting *first = a, *second = b;
    return first->code != second->code ? first->code - second->code
                                       : ratio_compare(first->from, second->from);
}

static double end_of(const KeySetting *press) {
    return is_given(press->until) ? ratio_value(press->until) : INFINITY;
}

static void apply_keyboard(Arena *arena, Scene *scene) {
    const int count = scene->settings.presses.count;
    if (!count) return;
    KeySetting *presses = NEW_ARRAY(arena, KeySetting, count);
    memcpy(presses, scene->settings.presses.at, (size_t)count * sizeof *presses);
    qsort(presses, (size_t)count, sizeof *presses, by_key_and_time);
    scene->keyboard = NEW_ARRAY(arena, Track, KEY_CODES);
    for (int i = 0; i < count;) {
        const KeySetting *press = &presses[i++];
        double end = end_of(press);
        /* Spans that overlap are one press. */
        for (; i < count && presses[i].code == press->code && ratio_value(presses[i].from) < end;
             i++)
            end = fmax(end, end_of(&presses[i]));
        button_press(arena, &scene->keyboard[press->code], ratio_value(press->from), NULL);
        button_release(arena, &scene->keyboard[press->code], end);
    }
}

void apply_controls(Loader *loader) {
    apply_mouse(loader->arena, loader->scene);
    apply_keyboard(loader->arena, loader->scene);
}
