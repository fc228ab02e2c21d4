/* Several sounds as one, each with its place and its fades. Any stretch can be read at any time,
 * and is the same whatever was read before. Times are seconds from the start of the mix. */
#pragma once

#include "decode/media.h"

/* Over `length` from `start`, the level goes evenly between silence and full. Zeroed, it is none.
 */
typedef struct {
    Rational start, length;
} Fade;

typedef struct {
    const MediaInfo *media;
    Rational offset; /* the time in the file at which the mix starts */
    bool plays_once; /* a video's sound does not repeat with its pictures */
    Fade in, out;
} MixTrack;

typedef LIST(MixTrack) MixTracks;

typedef struct Mix Mix;

/* The highest of the tracks' own, or 0 if there are none. */
int mix_sample_rate(MixTracks tracks);
/* The tracks must outlive the mix. */
Mix *mix_open(Log *log, MixTracks tracks);
/* As sound_read(), at mix_sample_rate(). */
bool mix_read(Mix *mix, int64_t first, int count, float *stereo);
void mix_close(Mix *mix);

/* Fades `count` stereo pairs in place, of which the first is sample `first`. */
bool fade_samples(Log *log, Fade in, Fade out, int sample_rate, int64_t first, int count,
                  float *stereo);
