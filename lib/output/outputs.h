/* All of a job's outputs as one object: what they need, and the threads that feed them.
 * Every function here is called from the one thread that renders. */
#pragma once

#include "base/picture.h"
#include "options/frames.h"
#include "options/settings.h"

/* What is being rendered. */
typedef struct {
    const char *name; /* the shader's, less folder and extension, for the default output */
    int width, height;
    Rational fps;
    Rational start, step; /* frame n shows the time start + n x step */
    int64_t frames;       /* in the whole film */
    bool alpha;
    int threads;
    const Inputs *inputs; /* none of which may be an output */
    /* With --resume or --shard: a hash of all that decides the pictures and the sound. */
    const char *identity;

    int sample_rate; /* of the soundtrack; 0 if there is none */
    /* Gives `count` stereo pairs from sample `first`, where sample 0 goes with frame 0. It may use
     * GL, so it is only ever called from within the functions below, on their caller's thread. */
    bool (*read_sound)(void *context, int64_t first, int count, float *stereo);
    void *sound_context;
} Film;

typedef struct {
    FrameList frames; /* from --frames, --time, --sheet, or the film's length */
    int64_t first_place,
        count;         /* this shard's part of that list; a count of 0 if no output has pictures */
    PixelType type;    /* PIXELS_U8, or PIXELS_F32 for more depth or for dither */
    bool unclamped;    /* an output keeps values outside 0 to 1 */
    bool whole_frames; /* a band must be a whole frame */
} OutputNeeds;

/* Rows of one frame. A frame's bands are sent from the top down, and frames in the list's order. */
typedef struct {
    Picture rows;  /* as picture_bottom_up() lays them out */
    int first_row; /* counted from the top of the frame */
    int64_t place; /* in the frame list */
} Band;

typedef struct Outputs Outputs;

/* The rate when none is given: 60, or 50 if an output is a GIF. */
Rational outputs_default_fps(const Settings *settings);

/* Settles names, formats, codecs and frames, and rejects what cannot work. Touches no file. */
Outputs *outputs_plan(Arena *arena, const Settings *settings, const Film *film);
const OutputNeeds *outputs_needs(const Outputs *outputs);

/* Opens files and encoders, and starts the threads. The caller will hold at most `held` bands at
 * once, each of at most `band_rows` rows. */
bool outputs_open(Outputs *outputs, const char *renderer, int band_rows, int held);
/* False for a frame that --resume found finished. */
bool outputs_want(const Outputs *outputs, int64_t place);
/* Waits for a free band. NULL once the job has failed. */
Band *outputs_take_band(Outputs *outputs, int64_t place, int first_row, int rows);
bool outputs_send(Outputs *outputs, Band *band);
/* Finishes every output, and only then gives each its final name. Also writes --depfile. */
bool outputs_finish(Outputs *outputs);
/* Stops the threads and drops unfinished files, but for the work that --resume keeps.
 * Accepts NULL, and any state after outputs_plan(). */
void outputs_close(Outputs *outputs);

/* Joins the shards in settings->inputs. Returns the number of frames, or rejects. */
int64_t outputs_join(Arena *arena, const Settings *settings);

/* Writes one 8-bit picture as a PNG, under a temporary name until it is whole. */
bool outputs_write_png(Log *log, const char *path, const Picture *picture);
