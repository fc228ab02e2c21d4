#pragma once

#include "base/log.h"

/* Fails if a file ends before its own header says. This covers the formats whose readers in
 * FFmpeg take an early end for a proper one. */
bool check_ending(Log *log, const char *path);
