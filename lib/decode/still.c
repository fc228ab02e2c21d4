#include "decode/still.h"

#include "decode/ending.h"
#include "decode/faults.h"
#include "decode/kinds.h"
#include "decode/still_png.h"
#include "decode/to_rgba.h"

bool still_read(Log *log, const char *path, Canvas *canvas) {
    const AVInputFormat *format = check_ending(log, path) ? container_format(log, path) : NULL;
    if (!format) return false;
    if (container_kind(format) == CONTAINER_PNG) return still_read_png(log, path, canvas);
    if (container_kind(format) == CONTAINER_PLAYLIST)
        return fail(log, SV_INPUT, "%s is a playlist, where a picture is wanted", path);
    const char *kind = misread_kind(path);
    if (kind) return fail_unsupported(log, path, kind);
    AVFrame *frame = av_frame_alloc();
    if (!frame) return fail_memory(log);
    Decoder decoder = {0};
    Painter painter = {0};
    const bool ok = decoder_open(&decoder, log, path, format, AVMEDIA_TYPE_VIDEO, 1) &&
                    decoder_first(&decoder, frame) &&
                    paint_frame(&painter, &decoder, frame, canvas);
    painter_close(&painter);
    av_frame_free(&frame);
    decoder_close(&decoder);
    return ok;
}
