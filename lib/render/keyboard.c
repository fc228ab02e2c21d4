#include "render/keyboard.h"

#include "scene/buttons.h"

void keyboard_texels(const Scene *scene, const Moment *moment, int rows,
                     uint8_t texels[][KEY_CODES][4]) {
    for (int code = 0; code < KEY_CODES; code++) {
        const ButtonState key =
            scene->keyboard ? button_at(&scene->keyboard[code], moment->media_time, moment->delta)
                            : (ButtonState){0};
        const bool states[KEYBOARD_MOST_ROWS] = {key.held, key.pressed, key.toggled, key.released};
        for (int row = 0; row < rows; row++) {
            const uint8_t level = states[row] ? 255 : 0;
            /* The usual three rows are red alone, and other layouts are grey. */
            const uint8_t others = rows == KEYBOARD_ROWS ? 0 : level;
            memcpy(texels[row][code], (const uint8_t[]){level, others, others, 255}, 4);
        }
    }
}
