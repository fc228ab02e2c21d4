/* Volume textures, in the file format that Shadertoy uses. */
#pragma once

#include "base/inputs.h"

typedef struct {
    const char *path;
    int width, height, depth, channels;
    bool is_float;
} VolumeInfo;

const VolumeInfo *volume_probe(Inputs *inputs, InputPath file);
/* The texels as they are stored, for free(). */
void *volume_read(Log *log, const VolumeInfo *info);
