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

int frame_get_zeroed_buffer(AVFrame *frame) {
    const int code = av_frame_get_buffer(frame, 0);
    for (int i = 0; code >= 0 && i < COUNT(frame->buf) && frame->buf[i]; i++)
        memset(frame->buf[i]->data, 0, frame->buf[i]->size);
    return code;
}
