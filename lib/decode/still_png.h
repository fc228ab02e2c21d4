#pragma once

#include "decode/canvas.h"

/* Through libpng, since FFmpeg 5.1 refuses or misreads grey of under 8 bits with a clear colour. */
bool still_read_png(Log *log, const char *path, Canvas *canvas);
