#include "decode/ffmpeg.h"

#include "base/util.h"

#include <libavcodec/avcodec.h>
#include <libavutil/error.h>
#include <libavutil/log.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

/* A decoder forgets a size that it refuses, so only this complaint tells it. */
#define SIZE_COMPLAINT "Picture size "

enum { COMPLAINT_SIZE = 256 };

static _Thread_local char complaint[COMPLAINT_SIZE];
static _Thread_local bool saw_damage;
/* The `opaque` of the last codec to meet damage, since it may do so on a thread of its own. */
static _Atomic(const void *) damaged_owner;

/* FFmpeg reads on past these, and tells of them only in its log. Most of its other errors also come
 * from whole files, after a seek or for odd metadata. */
static bool tells_of_damage(const char *format) {
    static const char *const signs[] = {
        "CRC mismatch",    "CRC error",         "EBML number", "exceeds containing master",
        "Packet mismatch", "LZW decode failed", "error count", "error dc",
        "overread %d"};
    for (int i = 0; i < COUNT(signs); i++)
        if (strstr(format, signs[i])) return true;
    return false;
}

static void note_damage(const void *source) {
    const bool is_codec = source && *(const AVClass *const *)source == avcodec_get_class();
    if (is_codec)
        damaged_owner = ((const AVCodecContext *)source)->opaque;
    else
        saw_damage = true;
}

VPRINTF(3) static void remember(void *source, int level, const char *format, va_list args) {
    if (level > AV_LOG_ERROR) return;
    if (tells_of_damage(format)) note_damage(source);
    if (starts_with(complaint, SIZE_COMPLAINT)) return;
    vsnprintf(complaint, sizeof complaint, format, args);
    size_t length = strlen(complaint);
    while (length > 0 && strchr("\n .", complaint[length - 1])) complaint[--length] = '\0';
    /* It may quote a file's bytes, which must not reach a terminal as control codes. */
    for (char *c = complaint; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';
}

static void install_callback(void) { av_log_set_callback(remember); }

void ffmpeg_quiet(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_callback);
}

const char *ffmpeg_reason(int code) {
    static _Thread_local char reason[AV_ERROR_MAX_STRING_SIZE + COMPLAINT_SIZE + 4];
    char error[AV_ERROR_MAX_STRING_SIZE];
    av_strerror(code, error, sizeof error);
    snprintf(reason, sizeof reason, *complaint ? "%s (%s)" : "%s%s", error, complaint);
    ffmpeg_forget();
    return reason;
}

void ffmpeg_forget(void) { *complaint = '\0'; }

bool ffmpeg_complained(void) { return *complaint; }

bool ffmpeg_saw_damage(const void *owner) {
    const bool seen = saw_damage;
    saw_damage = false;
    return (owner && atomic_compare_exchange_strong(&damaged_owner, &owner, NULL)) || seen;
}

bool ffmpeg_refused_size(long *width, long *height) {
    if (!starts_with(complaint, SIZE_COMPLAINT)) return false;
    char *end = NULL;
    *width = strtol(complaint + strlen(SIZE_COMPLAINT), &end, 10);
    *height = *end == 'x' ? strtol(end + 1, NULL, 10) : 0;
    return *width > 0 && *height > 0;
}

const char *ffmpeg_file_url(const char *path, char url[FILE_URL_SIZE]) {
    snprintf(url, FILE_URL_SIZE, "file:%s", path);
    return url;
}
