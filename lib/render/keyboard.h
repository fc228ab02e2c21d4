/* The keyboard as a texture: a column for each key code. */
#pragma once

#include "scene/values.h"

enum { KEYBOARD_MOST_ROWS = 4 };

/* The rows are held, pressed, toggled and released, as far as the texture has them. */
void keyboard_texels(const Scene *scene, const Moment *moment, int rows,
                     uint8_t texels[][KEY_CODES][4]);
