/* A picture in memory, saved with no plan and no threads. */
#pragma once

#include "base/log.h"
#include "base/picture.h"

/* Writes an 8-bit picture as a PNG that appears whole. */
bool snapshot_write(Log *log, const char *path, const Picture *picture);
