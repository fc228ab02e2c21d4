/* A reference that was made on Mesa may differ from the native engine's picture by more than
 * --min-psnr allows. So a job that fails on the engine, where the device was left to us, is drawn
 * again on Mesa before it counts as failed. That picture goes to a scratch folder, and harms no
 * output. */
#pragma once

#include "batch/jobs.h"

bool wants_second_opinion(NamedValues options, const char *renderer);

/* Makes the folder. NULL if that fails. */
const char *scratch_open(void);
/* Where one of the job's outputs goes instead. */
const char *scratch_name(Arena *arena, const char *scratch, const char *output);
void scratch_close(const char *scratch);
