/* Pictures with a subject that shaders cut out, by its alpha or by the backdrop's colour. */
#pragma once

#include "stock/catalogue.h"

/* LOOK_SPRITE or LOOK_PERSON, as RGBA. */
void draw_figure(const Stock *stock, uint8_t *texels);
