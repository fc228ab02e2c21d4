/* The film's sound: the shader's or the files', crossfaded and faded as the pictures are. */
#pragma once

#include "job/job.h"

/* Starts zeroed, but for the job. */
typedef struct {
    sv_job *job;
    Mix *mix;
    float *ahead; /* a stretch from one loop later, faded out */
    int64_t ahead_first;
} FilmSound;

/* 0 if the film is silent. */
int film_sample_rate(const Scene *scene);
/* As sound_read(), from the film's start. `sound` is a FilmSound. */
bool film_sound_read(void *sound, int64_t first, int count, float *stereo);
void film_sound_end(FilmSound *sound);
