/* Buffers run by rising `order`, else each after what it reads, and by file name within a cycle. */
#pragma once

#include "dialect/dialect.h"

/* Puts the passes of all files into the scene, in running order. */
void order_passes(Loader *loader);
