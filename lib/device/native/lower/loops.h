/* Loops. A short one whose count is known is unrolled, so that what depends on its counter folds.
 */
#pragma once

#include "device/native/lower/state.h"

/* For NODE_FOR, once its start has been lowered, and for NODE_DO. */
void lower_loop(Lowering *l, const Node *node);
