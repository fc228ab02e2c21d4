/* Buffers run by rising `order`, else each after what it reads, and by file name within a cycle. */
#pragma once

#include "dialect/dialect.h"

/* Adds the passes of the files that serve `head`, in running order, and then its own. */
void order_passes(const ShaderFile *head, Passes *into);
