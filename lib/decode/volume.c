#include "decode/volume.h"

#include "base/bounds.h"

#include <libavutil/intreadwrite.h>
#include <stdio.h>
#include <sys/stat.h>

/* A signature, width, height and depth of 32 bits; channels and layout of 8; a format of 16. */
enum { HEADER_SIZE = 20, FORMAT_FLOAT = 10, LONGEST_SIDE = 2048 };

static size_t data_size(const VolumeInfo *info) {
    return (size_t)info->width * (size_t)info->height * (size_t)info->depth *
           (size_t)info->channels * (info->is_float ? sizeof(float) : 1);
}

static bool read_part(const char *path, long offset, void *bytes, size_t size) {
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    const bool whole = fseek(file, offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
    fclose(file);
    return whole;
}

const VolumeInfo *volume_probe(Inputs *inputs, InputPath file) {
    Arena *arena = inputs->arena;
    input_admit(inputs, file);
    uint8_t header[HEADER_SIZE] = {0};
    bool valid =
        read_part(file.path, 0, header, sizeof header) && header[16] >= 1 && header[16] <= 4;
    int sides[3];
    for (int i = 0; i < 3; i++) {
        const uint32_t side = AV_RL32(header + 4 + 4 * i);
        valid &= side >= 1 && side <= LONGEST_SIDE;
        sides[i] = (int)MIN(side, LONGEST_SIDE);
    }
    if (!valid || (int64_t)sides[0] * sides[1] * sides[2] > LIMIT_TEXTURE_PIXELS)
        reject(arena, SV_INPUT, "%s is not a Shadertoy volume of at most %d texels", file.path,
               LIMIT_TEXTURE_PIXELS);
    VolumeInfo *info = NEW(arena, VolumeInfo);
    *info = (VolumeInfo){file.path, sides[0],   sides[1],
                         sides[2],  header[16], AV_RL16(header + 18) == FORMAT_FLOAT};
    struct stat facts;
    if (stat(file.path, &facts) != 0 || (size_t)facts.st_size < HEADER_SIZE + data_size(info))
        reject(arena, SV_INPUT, "%s is cut off; copy it again", file.path);
    return info;
}

void *volume_read(Log *log, const VolumeInfo *info) {
    void *texels = allocate(log, data_size(info), 1);
    if (!texels || read_part(info->path, HEADER_SIZE, texels, data_size(info))) return texels;
    free(texels);
    fail(log, SV_INPUT, "cannot read %s", info->path);
    return NULL;
}
