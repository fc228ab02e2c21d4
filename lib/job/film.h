/* The frame loop: from the renderer to the outputs. */
#pragma once

#include "base/ledger.h"
#include "job/job.h"

void render_film(sv_job *job);
/* After load_scene(): the files that render_film() would write, the outputs first. Adds the
 * facts "drawn" and "outputs". */
Claims film_writes(sv_job *job);
