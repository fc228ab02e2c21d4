/* What a batch writes about itself. */
#pragma once

#include "batch/jobs.h"

/* Each appends the report that is to be saved as `path`. */
typedef void Reporter(Buffer *text, const Batch *batch, const char *path);
Reporter report_json, report_junit, report_html;

/* Appends any bytes as the text of an element or an attribute, in XML or HTML. */
void append_markup(Buffer *markup, const char *text);
