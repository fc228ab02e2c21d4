/* Paints the screen: the picture, a status line, and any messages under them. */
#pragma once

#include "watch/terminal.h"

typedef struct {
    const PreviewFrame *frame;
    const PreviewFrame *overlay; /* mixed in half and half; may be NULL */
    const char *status;
    const char *messages;
    bool is_error;
} View;

/* The size to render a film of this shape at. */
Size preview_size(Size shape, Screen screen);
/* Returns false if the terminal has gone. */
bool draw(const View *view, Screen screen);
