/* Text to pixels. Fontconfig finds the font, HarfBuzz places its glyphs and FreeType draws them. */
#pragma once

#include "base/log.h"

/* Belongs to one thread at a time. */
typedef struct Font Font;

/* One line, in a box as wide as its advance and as high as the font's ascent and descent. */
typedef struct {
    int width, height;
    uint8_t *coverage; /* 0 to 255, in packed rows from the top down; for free() */
} Lettering;

/* The installed font that is closest to a Fontconfig pattern, such as "serif:bold". `size` is the
 * pixels to an em. NULL after a failure. */
Font *font_open(Log *log, const char *pattern, int size);
bool font_draw(Font *font, const char *utf8, Lettering *lettering);
/* Accepts NULL. */
void font_close(Font *font);
