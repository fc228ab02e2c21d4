/* The picture of --reference, which a small shader decodes and fits to the preview. */
#pragma once

#include "line/command_line.h"
#include "process/supervisor.h"
#include "watch/frame.h"

/* Starts the worker on a frame of `size` that holds the picture. */
void reference_begin(Worker *worker, const CommandLine *line, Size size);
