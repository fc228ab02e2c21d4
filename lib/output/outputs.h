/* All of a job's outputs as one object, with the threads that feed them.
 * Every function here is called from the one thread that renders. */
#pragma once

#include "output/sink.h"

typedef struct Outputs Outputs;

/* Touches no file. The plan must outlast the outputs. */
Outputs *outputs_new(Arena *arena, Plan *plan);
/* Opens files and encoders. */
bool outputs_open(Outputs *outputs, const char *renderer);
/* Starts the threads of the outputs that take this rendition, once those of the last have ended.
 * The caller will hold at most `held` bands at once, each of at most `band_rows` rows. */
bool outputs_begin(Outputs *outputs, Rendition rendition, int band_rows, int held);
/* False for a frame that no output of the rendition takes, or that --resume found finished. */
bool outputs_want(const Outputs *outputs, Rendition rendition, int64_t place);
/* Waits for a free band. NULL once the job has failed. */
Band *outputs_take_band(Outputs *outputs, int64_t place, int first_row, int rows);
bool outputs_send(Outputs *outputs, Band *band);
/* Ends an open-ended film with the `count` frames that were sent. */
void outputs_end_at(Outputs *outputs, int64_t count);
/* Finishes every output, and only then gives them their names, all or none. Also writes --depfile.
 */
bool outputs_finish(Outputs *outputs);
/* Stops the threads and drops unfinished files, but for the work that --resume keeps.
 * Accepts NULL, and any state after outputs_new(). */
void outputs_close(Outputs *outputs);
