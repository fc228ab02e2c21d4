/* Generates a stand-in. */
#pragma once

#include "decode/typeset.h"
#include "stock/catalogue.h"

/* 8-bit RGBA, the right way up, with the layers one below another. `typeset` is atlas_typeset()'s
 * for the font, and otherwise NULL. */
bool stock_draw(Log *log, const Stock *stock, const Typeset *typeset, Canvas *canvas);
