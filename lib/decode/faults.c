#include "decode/faults.h"

#include "base/bounds.h"
#include "decode/ffmpeg.h"
#include "decode/kinds.h"

#include <inttypes.h>
#include <libavutil/error.h>

bool fail_unreadable(Log *log, const char *path, int error_number) {
    if (error_number == ENOMEM) return fail_memory(log);
    return fail(log, SV_INPUT, "cannot read %s: %s", path, strerror(error_number));
}

bool fail_unsupported(Log *log, const char *path, const char *kind) {
    return fail(log, SV_INPUT, "%s is %s, which is not supported; convert it to PNG, EXR or MP4",
                path, kind);
}

bool fail_filtering(Log *log, const char *path, const char *doing, int code) {
    if (code == AVERROR(ENOMEM)) return fail_memory(log);
    return fail(log, SV_INPUT, "cannot %s %s: %s", doing, path, ffmpeg_reason(code));
}

bool fail_decoding(Log *log, const char *path, int code) {
    long width = 0, height = 0;
    if (ffmpeg_refused_size(&width, &height)) check_picture_size(log, path, width, height);
    if (code == AVERROR(ENOMEM)) return fail_memory(log);
    const char *kind = unreadable_kind(path);
    if (kind) return fail_unsupported(log, path, kind);
    if (code == AVERROR_PATCHWELCOME || code == AVERROR(ENOSYS))
        return fail(log, SV_INPUT, "%s is of a kind that is not supported: %s; convert it", path,
                    ffmpeg_reason(code));
    return fail_damaged(log, path, ffmpeg_reason(code));
}

bool fail_damaged(Log *log, const char *path, const char *reason) {
    return fail(log, SV_INPUT, "%s is damaged or cut off: %s; copy or export it again", path,
                reason);
}

bool fail_cut_off(Log *log, const char *path, const char *evidence) {
    return fail(log, SV_INPUT, "%s is cut off: %s; copy or export it again", path, evidence);
}

void warn_damaged(Log *log, const char *path) {
    warn(log, SV_INPUT, "%s is damaged, so some of it is wrong or missing; copy or export it again",
         path);
}

void warn_cut_in_packet(Log *log, const char *path) {
    warn(log, SV_INPUT, "%s is cut off in the middle of a packet, so its end is missing", path);
}

bool check_picture_size(Log *log, const char *path, int64_t width, int64_t height) {
    if (MAX(width, height) <= LIMIT_TEXTURE_SIDE && width * height <= LIMIT_TEXTURE_PIXELS)
        return true;
    return fail(log, SV_INPUT,
                "%s is %" PRId64 "x%" PRId64
                ", past the limit of %d pixels a side and %d in all; scale it down",
                path, width, height, LIMIT_TEXTURE_SIDE, LIMIT_TEXTURE_PIXELS);
}
