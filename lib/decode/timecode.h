/* SMPTE timecodes, as text: 01:02:03:04, or 01:02:03;04 with dropped frames. */
#pragma once

#include "base/arena.h"
#include "base/rational.h"

/* The timecode `time` later in a clip of `fps`, as it reads in a film of `new_fps`. NULL if `text`
 * is NULL or no timecode, or if a rate can have none. */
const char *timecode_after(Arena *arena, const char *text, Rational fps, Rational time,
                           Rational new_fps);
