/* Frames that are filtered, faded or crossfaded. The image pass draws the whole picture first, and
 * the finish pass then makes the caller's rows from it. */
#pragma once

#include "render/take.h"

/* Starts zeroed, but for the first two. */
typedef struct {
    Take *takes;
    PixelType type;   /* of the image pass's picture */
    uint8_t *picture; /* a frame of that type */
    float *samples;   /* a strip of the finish pass */
} Finish;

/* Other frames are the image pass's own, and cost nothing more. */
bool needs_finish(const Scene *scene, Rational time);
/* No band may be in flight. */
bool finish_seek(Finish *finish, int64_t frame, Rational time);
/* The rows are whole when it returns. */
bool finish_draw(Finish *finish, const Picture *rows, int first_row);
void finish_end(Finish *finish);
