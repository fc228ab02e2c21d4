/* FFmpeg's log, kept off stderr and turned into reasons. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* Installs the log callback, once. Call it before anything else of FFmpeg's. Thread-safe. */
void ffmpeg_quiet(void);
/* The text of an FFmpeg error code, with the last complaint that FFmpeg logged on this thread,
 * which is then forgotten. The text lasts until this thread's next call. */
const char *ffmpeg_reason(int code);
/* Forgets this thread's last complaint, so that it is not blamed for a later error. */
void ffmpeg_forget(void);
/* Whether FFmpeg has complained on this thread since then. */
bool ffmpeg_complained(void);
/* Whether, since the last call, a demuxer on this thread has read past damage, or a codec has whose
 * `opaque` is `owner`. That may be NULL. */
bool ffmpeg_saw_damage(const void *owner);
/* Whether the last complaint was of a picture too large to decode, and if so its size. */
bool ffmpeg_refused_size(long *width, long *height);

enum { FILE_URL_SIZE = PATH_MAX + 8 };
/* Fills and returns `url`. In a bare path, a colon would be taken to end a protocol's name. */
const char *ffmpeg_file_url(const char *path, char url[FILE_URL_SIZE]);
