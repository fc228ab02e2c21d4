/* `shadervid join`: checks that the parts make one whole film, and splices them. */
#pragma once

#include "options/settings.h"

/* Joins the shards in settings->inputs. Returns the number of frames, or rejects. */
int64_t join_parts(Arena *arena, const Settings *settings);
