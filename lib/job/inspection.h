/* The jobs that look inside a shader. */
#pragma once

#include "job/job.h"

void debug_shader(sv_job *job);
void profile_shader(sv_job *job);
