/* FFmpeg's error codes, rationals and frames, in our terms. */
#pragma once

#include "base/log.h"
#include "base/rational.h"

#include <libavutil/frame.h>

/* How messages name an output. */
static inline const char *shown_name(const char *name) { return same(name, "-") ? "stdout" : name; }

/* True if `code` is not an error. `doing` goes in "cannot ... NAME". */
bool ffmpeg_succeeded(Log *log, int code, const char *doing, const char *name);
AVRational ffmpeg_ratio(Rational value);
/* As av_frame_get_buffer(), with every byte zero. */
int frame_get_zeroed_buffer(AVFrame *frame);
