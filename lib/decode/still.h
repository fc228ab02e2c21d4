/* Files that hold one picture. */
#pragma once

#include "decode/canvas.h"

bool still_read(Log *log, const char *path, Canvas *canvas);
