#pragma once

#include "base/log.h"

enum { OUTLINE_HEAD = 512 };

/* What is kept of a stream that has gone by. */
typedef struct {
    uint8_t head[OUTLINE_HEAD], last;
    int64_t size;
} Outline;

/* Fails if a file ends before its own header says. This covers the formats whose readers in
 * FFmpeg take an early end for a proper one. */
bool check_ending(Log *log, const char *path);
/* `count` bytes have been read, from `at` on. */
void outline_add(Outline *outline, int64_t at, const uint8_t *bytes, int count);
/* The same check for a stream, at its end. Where the outline cannot be sure, it warns. */
bool check_outline(Log *log, const char *name, Outline *outline);
