/* A traced pixel's steps as text, folded to fit a screen. */
#pragma once

#include "console/answer.h"

Describer describe_story;
/* For --line: each step on a row of its own, with the trips that it is in. */
Describer describe_line;

/* An answer's "pixel" as --pixel takes it, and its "frames" in prose. */
const char *pixel_text(const json_t *answer);
const char *frames_in_prose(const json_t *answer);
