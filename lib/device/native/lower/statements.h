/* Statements. */
#pragma once

#include "device/native/lower/state.h"

void lower_statement(Lowering *l, const Node *node);
