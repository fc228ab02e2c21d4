/* Which frame of a result is held against which frame of its reference. */
#pragma once

#include "base/frame_list.h"
#include "decode/media.h"
#include "options/settings.h"

/* The two are to be read side by side. */
typedef struct {
    const MediaInfo *got, *want; /* `want` is NULL if every frame's reference is missing */
    FrameList numbers;           /* of the result's frames; empty if they count from 0 */
    FrameList wanted_numbers;    /* of the reference's; empty unless its files have numbers */
    Strings missing;             /* references for frames that are therefore left out of `got` */
} Pairing;

/* Probes the two settings->inputs. With settings->drawn, other files of the first one's sequence
 * are an earlier run's, and are left out. */
Pairing pair_frames(Inputs *inputs, const Settings *settings);
/* Rejects with SV_DIFFERENT, or warns, if the lengths or the frames' numbers disagree. */
void check_pairing(Arena *arena, const Pairing *pairing, const Settings *settings);

int64_t paired_number(const Pairing *pairing, int64_t place);
/* The file that holds the frame at this place. */
const char *file_at(const MediaInfo *info, int64_t place);
