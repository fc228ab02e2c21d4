#include "decode/faults.h"

#include "base/bounds.h"
#include "decode/ffmpeg.h"

#include <inttypes.h>
#include <libavutil/error.h>
#include <stdio.h>
#include <webp/decode.h>

bool fail_unreadable(Log *log, const char *path, int error_number) {
    if (error_number == ENOMEM) return fail_memory(log);
    return fail(log, SV_INPUT, "cannot read %s: %s", path, strerror(error_number));
}

/* A decoder that lacks animation calls such a file damaged. */
static bool is_animated_webp(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    uint8_t header[64];
    const size_t size = fread(header, 1, sizeof header, file);
    fclose(file);
    WebPBitstreamFeatures features;
    return WebPGetFeatures(header, size, &features) == VP8_STATUS_OK && features.has_animation;
}

bool fail_decoding(Log *log, const char *path, int code) {
    long width = 0, height = 0;
    if (ffmpeg_refused_size(&width, &height)) check_picture_size(log, path, width, height);
    if (code == AVERROR(ENOMEM)) return fail_memory(log);
    if (is_animated_webp(path))
        return fail(log, SV_INPUT,
                    "%s is an animated WebP, which this FFmpeg cannot read; use APNG or a video",
                    path);
    return fail_damaged(log, path, ffmpeg_reason(code));
}

bool fail_damaged(Log *log, const char *path, const char *reason) {
    return fail(log, SV_INPUT, "%s is damaged or cut off: %s; copy or export it again", path,
                reason);
}

bool fail_cut_off(Log *log, const char *path, const char *evidence) {
    return fail(log, SV_INPUT, "%s is cut off: %s; copy or export it again", path, evidence);
}

bool check_picture_size(Log *log, const char *path, int64_t width, int64_t height) {
    if (MAX(width, height) <= LIMIT_TEXTURE_SIDE && width * height <= LIMIT_TEXTURE_PIXELS)
        return true;
    return fail(log, SV_INPUT,
                "%s is %" PRId64 "x%" PRId64
                ", past the limit of %d pixels a side and %d in all; scale it down",
                path, width, height, LIMIT_TEXTURE_SIDE, LIMIT_TEXTURE_PIXELS);
}
