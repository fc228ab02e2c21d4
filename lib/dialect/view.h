/* --pass, --show and --range: the scene is changed so that its picture is what was asked for. */
#pragma once

#include "dialect/dialect.h"

/* After the passes are in order. Sets the scene's `subject` too. */
void choose_view(Loader *loader);
/* As --pass takes it. */
const char *name_of_pass(const Pass *pass);
