/* With --headless the line is glslViewer's: flags describe a scene, and commands render it. */
#pragma once

#include "base/arena.h"

bool is_for_glslviewer(Strings words);
/* Returns an exit code. */
int run_as_glslviewer(Strings words);
