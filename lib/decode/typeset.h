/* Words in any script as outlines, and those as pixels. Raqm orders each line with FriBidi and
 * shapes it with HarfBuzz. */
#pragma once

#include "base/inputs.h"
#include "decode/canvas.h"

/* Outlines, which need their fonts no longer. */
typedef struct Typeset Typeset;

/* `words` is UTF-8, with a line after each line feed. The font is as in faces_open(). */
const Typeset *typeset_words(Inputs *inputs, const char *words, InputPath font, bool is_file);
/* Rejects a text with a character that no font has. Otherwise such a one is left blank. */
void typeset_require_glyphs(Arena *arena, const Typeset *typeset);

/* White on clear, centred, and as large as leaves a clear pixel all round. */
bool typeset_draw(Log *log, const Typeset *typeset, Size size, Canvas *canvas);

/* What a line covers, in ems from the middle of its baseline. Inside out if it is blank. */
typedef struct {
    double left, bottom, right, top;
} Ink;

Ink typeset_ink(const Typeset *typeset, int line);

/* Where a line goes, in pixels from the bottom left: the middle of its baseline, and an em's width
 * and height. Strokes are made `bolder` by so many pixels. */
typedef struct {
    double x, y, em_width, em_height, bolder;
} Placing;

/* Adds to `coverage`, which has a byte a pixel, in packed rows from the top down. */
bool typeset_draw_line(Log *log, const Typeset *typeset, int line, Placing placing, Size size,
                       uint8_t *coverage);
