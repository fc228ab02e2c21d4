/* What a render would read and write, told as events, so that a caller can weigh several jobs. */
#pragma once

#include "job/job.h"

void forecast_files(sv_job *job);
