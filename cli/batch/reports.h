/* What a batch writes about itself. */
#pragma once

#include "batch/jobs.h"

/* Each appends, in `lasting`, the report that is to be saved as `path`. */
typedef void Reporter(Builder *text, const Batch *batch, const char *path);
Reporter report_json, report_junit, report_html;
