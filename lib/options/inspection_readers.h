/* The readers of the values in inspection.h. */
#pragma once

#include "options/reading.h"

Reader read_show, read_range, read_pixel, read_line_choice, read_opening;
