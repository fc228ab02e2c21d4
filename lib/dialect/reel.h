/* Makes a reel of MEDIA, for a transition to run through. */
#pragma once

#include "dialect/dialect.h"

/* A folder or a wildcard stands for the pictures and videos in it. */
void bind_reel(Loader *loader, InputPaths media);
