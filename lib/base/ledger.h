/* Every file that a run reads or writes, and the search for one that it would both write and use
 * otherwise. Files are known by identity: links, ".." and missing folders hide nothing. */
#pragma once

#include "base/frame_list.h"

typedef struct {
    const char *path;
    FrameList frames; /* if there are any, `path` is a pattern that pattern_parse() takes */
    bool is_written;
    const void *owner; /* the caller's */
} Claim;
typedef LIST(Claim) Claims;

typedef struct {
    const char *path;            /* as `other` spells it; NULL if there is no clash */
    const Claim *writer, *other; /* of two writers, `other` is the earlier */
} Clash;

/* Takes time by the number of claims, not of their frames, unless two patterns are much alike. */
Clash claims_clash(Arena *arena, Claims claims);
