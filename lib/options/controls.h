/* The readers of --mouse, --key and --ease. */
#pragma once

#include "options/reading.h"

Reader read_mouse, read_key_press, read_ease;
