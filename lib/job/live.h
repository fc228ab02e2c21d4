/* Frames into memory, and changes from memory between them. */
#pragma once

#include "job/job.h"

/* Gives the job a uniform or a picture. A renderer that is open stays so if it can take it.
 * `scratch` is the arena that is being tried, and this rejects through it. */
void change_live_value(sv_job *job, Arena *scratch, LiveValue value, CallersPixels pixels);

/* These run inside the job's `work` arena, and reject. */

/* Loads the scene afresh and opens a renderer, so that the job is `ready`. */
void make_ready(sv_job *job, PixelType type);

typedef struct {
    int64_t number;
    PixelType type; /* floats are not clamped */
    void *pixels;
    size_t stride, size;
} FrameRequest;

void draw_into_memory(sv_job *job, const FrameRequest *request);
