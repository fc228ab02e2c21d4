/* How far a picture or a film is from its reference. */
#pragma once

#include "base/frame_list.h"
#include "compare/score.h"
#include "options/settings.h"

typedef struct {
    int64_t frames;
    FrameList passed;    /* the frames that are good enough */
    const char *stills;  /* which of got, expected and difference were written, as a word list */
    bool is_scored;      /* every frame was compared, so the next two are known */
    int64_t worst_frame; /* the one that is furthest below a limit, or least above */
    Score score;         /* of that frame */
} Comparison;

/* Compares the two settings->inputs, and writes settings->diff; if they differ, settings->stills
 * too. Rejects with SV_DIFFERENT if their sizes or lengths differ or a score is too low; `result`
 * then holds what was found. */
void compare_media(Arena *arena, const Settings *settings, Comparison *result);
