/* Readers for -u and -t. */
#pragma once

#include "options/reading.h"

Reader read_uniform, read_texture;
