#include "encode/formats.h"

#include "base/path.h"
#include "base/text.h"

static const Format formats[] = {
    {"mp4", "mp4|m4v", FORMAT_VIDEO, "mp4", "h264|hevc|av1|vp9", "aac"},
    {"mov", "mov", FORMAT_VIDEO, "mov", "h264|hevc|prores|prores4444|ffv1", "aac"},
    {"mkv", "mkv", FORMAT_VIDEO, "matroska", "h264|hevc|av1|ffv1|vp9|prores|prores4444", "flac"},
    {"webm", "webm", FORMAT_VIDEO, "webm", "vp9|av1", "libopus|libvorbis"},
    {"gif", "gif", FORMAT_REPEATS, "gif", "gif", NULL},
    {"webp", "webp", FORMAT_REPEATS, "webp", "webp", NULL},
    {"apng", "apng", FORMAT_SEEKS | FORMAT_REPEATS, "apng", "apng", NULL},
    {"png", "png", FORMAT_STILL, NULL, NULL, NULL},
    {"jpg", "jpg|jpeg", FORMAT_STILL, NULL, "jpeg", NULL},
    {"exr", "exr", FORMAT_STILL, NULL, "exr", NULL},
    {"wav", "wav", FORMAT_SOUND, "wav", NULL, "pcm_s16le"},
    {"y4m", "y4m", FORMAT_STDOUT, "yuv4mpegpipe", "y4m", NULL},
    {"raw", "raw|rgba", FORMAT_STDOUT, NULL, NULL, NULL},
    {"hash", "hash", FORMAT_STDOUT | FORMAT_READABLE, NULL, NULL, NULL},
    {"null", "null", FORMAT_STDOUT | FORMAT_READABLE, NULL, NULL, NULL},
};

const Format *format_named(const char *name) {
    for (int i = 0; i < COUNT(formats); i++)
        if (word_index(name, formats[i].extensions) >= 0) return &formats[i];
    return NULL;
}

const Format *format_of_path(const char *path) { return format_named(path_extension(path)); }

const char *format_names(Arena *arena, unsigned traits) {
    Strings names = {0};
    for (int i = 0; i < COUNT(formats); i++)
        if ((formats[i].traits & traits) == traits) PUSH(arena, names, formats[i].name);
    return text_join(arena, names, "|");
}
