/* The terminal on stdout: its modes, its size and its keys. */
#pragma once

#include "watch/frame.h"

typedef struct {
    Size cells;
    Size dots_per_cell; /* 1x2 for half blocks; the font's size in pixels for kitty graphics */
    bool has_graphics;
} Screen;

/* Other keys are their ASCII codes. */
enum { KEY_NONE = 0, KEY_SUSPEND = 0x1a, KEY_UP = 0x100, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_HOME };

/* Takes over the screen. The terminal is put back even if this process is killed. */
void terminal_enter(void);
void terminal_leave(void);
Screen terminal_screen(void);
/* The file that keys come from, or -1. */
int terminal_keyboard(void);
/* Never waits. */
int terminal_key(void);
