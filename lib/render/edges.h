/* Finds the pixels that need more than their centre sample. */
#pragma once

#include "render/studio.h"

typedef enum { MARK_NONE, MARK_EDGE, MARK_AUDIT } Mark;

/* `bottom_row` is the frame's row at block.y, as 8-bit RGBA centre samples, among its neighbours.
 * Marks the block's pixels, whole quads at a time if `in_quads`. Returns false if the block is
 * better served by the full grid. The result depends on the block and a one-pixel apron alone. */
bool mark_block(const uint8_t *bottom_row, Size frame, Rect block, bool in_quads,
                uint8_t marks[BLOCK][BLOCK]);
