/* The frame loop: from the renderer to the outputs. */
#pragma once

#include "job/job.h"

void render_film(sv_job *job);
