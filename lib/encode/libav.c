#include "encode/libav.h"

#include "decode/ffmpeg.h"

#include <libavutil/error.h>

bool ffmpeg_succeeded(Log *log, int code, const char *doing, const char *name) {
    if (code >= 0) return true;
    if (code == AVERROR(ENOMEM)) return fail_memory(log);
    return fail(log, SV_OUTPUT, "cannot %s %s: %s", doing, shown_name(name), ffmpeg_reason(code));
}

AVRational ffmpeg_ratio(Rational value) {
    AVRational reduced;
    av_reduce(&reduced.num, &reduced.den, value.num, value.den, INT_MAX);
    return reduced;
}
