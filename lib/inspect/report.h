/* The files that profile writes: --heatmap, and the page of --report. */
#pragma once

#include "inspect/profile.h"

/* Before any work: rejects names that are of the wrong kind, or that clash. */
void check_profile_files(Arena *arena, const Settings *settings, const Inputs *inputs);
/* They appear whole, both or neither. */
void write_profile_files(Arena *arena, const Scene *scene, const Profile *profile);
