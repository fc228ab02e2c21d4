/* The files that a playlist names. FFmpeg opens them itself, past the gate for inputs. */
#pragma once

#include "base/inputs.h"

/* Records those that exist, and the members of those that are playlists in turn. It reads HLS,
 * concat lists and DASH. */
void playlist_admit_members(Inputs *inputs, const char *path, const char *text);
