#include "decode/container.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "decode/faults.h"
#include "decode/ffmpeg.h"
#include "decode/kinds.h"

#include <errno.h>
#include <libavcodec/avcodec.h>
#include <stdio.h>

static int read_bytes(void *file, uint8_t *bytes, int size) {
    const size_t count = fread(bytes, 1, (size_t)size, file);
    if (count) return (int)count;
    return ferror(file) ? AVERROR(errno) : AVERROR_EOF;
}

static int guess_format(FILE *file, const char *extension, const AVInputFormat **format) {
    enum { BUFFER_SIZE = 4096 };
    /* The real name may hold % or *, which FFmpeg would take for a sequence. */
    char plain_name[32];
    snprintf(plain_name, sizeof plain_name, "file.%s", extension);
    uint8_t *buffer = av_malloc(BUFFER_SIZE);
    AVIOContext *bytes =
        buffer ? avio_alloc_context(buffer, BUFFER_SIZE, 0, file, read_bytes, NULL, NULL) : NULL;
    const int code =
        bytes ? av_probe_input_buffer2(bytes, format, plain_name, NULL, 0, 0) : AVERROR(ENOMEM);
    av_free(bytes ? bytes->buffer : buffer);
    avio_context_free(&bytes);
    return code;
}

/* FFmpeg plays text files as terminal art, and session descriptions from the network. */
static bool is_media(const AVInputFormat *format) {
    return !word_in(format->name, "tty|sdp|rtp|rtsp");
}

const AVInputFormat *container_format(Log *log, const char *path) {
    ffmpeg_quiet();
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail_unreadable(log, path, errno);
        return NULL;
    }
    const AVInputFormat *format = NULL;
    const int code = guess_format(file, path_extension(path), &format);
    const bool read_failed = code < 0 && ferror(file);
    fclose(file);
    if (read_failed) fail_unreadable(log, path, AVUNERROR(code));
    if (code >= 0 && is_media(format)) return format;
    if (code == AVERROR(ENOMEM)) fail_memory(log);
    const char *kind = unreadable_kind(path);
    if (kind) fail_unsupported(log, path, kind);
    fail(log, SV_INPUT,
         "%s is no picture, video or sound that FFmpeg knows; convert it to PNG, MP4 or WAV", path);
    return NULL;
}

ContainerKind container_kind(const AVInputFormat *format) {
    if (same(format->name, "png_pipe")) return CONTAINER_PNG;
    if (same(format->name, "image2") || strstr(format->name, "_pipe")) return CONTAINER_PICTURE;
    if (word_in(format->name, "hls|dash|concat|imf|vobsub|mlv|avisynth|vapoursynth"))
        return CONTAINER_PLAYLIST;
    return CONTAINER_STREAMS;
}

static int open_local(AVFormatContext **file, const char *path, const AVInputFormat *format) {
    char url[FILE_URL_SIZE];
    AVDictionary *options = NULL;
    int code = av_dict_set(&options, "protocol_whitelist", "file", 0);
    if (code >= 0) code = av_dict_set(&options, "pattern_type", "none", 0);
    if (code >= 0) code = avformat_open_input(file, ffmpeg_file_url(path, url), format, &options);
    av_dict_free(&options);
    return code;
}

/* This decodes a little, so it must be told the limit. */
static int study_streams(AVFormatContext *file) {
    const unsigned count = file->nb_streams;
    AVDictionary **options = count ? av_calloc(count, sizeof *options) : NULL;
    if (count && !options) return AVERROR(ENOMEM);
    int code = 0;
    for (unsigned i = 0; i < count && code >= 0; i++)
        code = av_dict_set_int(&options[i], "max_pixels", LIMIT_TEXTURE_PIXELS, 0);
    if (code >= 0) code = avformat_find_stream_info(file, options);
    for (unsigned i = 0; i < count; i++) av_dict_free(&options[i]);
    av_free(options);
    return code;
}

static bool check_declared_size(Log *log, const char *path, const AVFormatContext *file) {
    const AVStream *video = container_stream(file, AVMEDIA_TYPE_VIDEO);
    return !video || check_picture_size(log, path, video->codecpar->width, video->codecpar->height);
}

static bool is_pipe(const AVFormatContext *file) { return file->pb && !file->pb->seekable; }

/* To reach an MP4's index at its end, the reader has run past the pictures. */
static bool check_reachable(Log *log, const char *path, const AVFormatContext *file) {
    if (!container_is_mp4(file) || !is_pipe(file)) return true;
    AVStream *video = container_stream(file, AVMEDIA_TYPE_VIDEO);
    const AVIndexEntry *first = video ? avformat_index_get_entry(video, 0) : NULL;
    return !first || first->pos >= avio_tell(file->pb) ||
           fail(log, SV_INPUT,
                "%s is an MP4 or MOV with its index at the end, which a pipe cannot carry; name "
                "the file, or send `ffmpeg -i FILE -c copy -f nut -`",
                path);
}

/* A picture in a pipe needs a parser, to tell where it ends. */
static bool check_delimited(Log *log, const char *path, const AVFormatContext *file) {
    if (container_kind(file->iformat) != CONTAINER_PICTURE || !is_pipe(file)) return true;
    const enum AVCodecID id = file->streams[0]->codecpar->codec_id;
    AVCodecParserContext *parser = av_parser_init((int)id);
    const bool has_parser = parser != NULL;
    av_parser_close(parser);
    return has_parser ||
           fail(log, SV_INPUT, "%s is a picture in %s, which a pipe cannot carry; name the file",
                path, avcodec_get_name(id));
}

/* `file` is NULL, or has the bytes that stand for `path`. */
static AVFormatContext *open_studied(Log *log, const char *path, const AVInputFormat *format,
                                     AVFormatContext *file) {
    ffmpeg_forget();
    int code = open_local(&file, path, format);
    if (code >= 0 && check_declared_size(log, path, file) && check_reachable(log, path, file) &&
        check_delimited(log, path, file)) {
        /* A piped picture is studied too, since nothing else starts its parser. */
        if (container_kind(format) != CONTAINER_PICTURE || is_pipe(file))
            code = study_streams(file);
        if (code >= 0 && check_declared_size(log, path, file)) return file;
    }
    if (code < 0) fail_decoding(log, path, code);
    avformat_close_input(&file);
    return NULL;
}

AVFormatContext *container_open(Log *log, const char *path, const AVInputFormat *format) {
    return open_studied(log, path, format, NULL);
}

AVFormatContext *container_open_stream(Log *log, const char *name, AVIOContext *bytes) {
    ffmpeg_quiet();
    const AVInputFormat *format = NULL;
    const int code = av_probe_input_buffer2(bytes, &format, "", NULL, 0, 0);
    if (code == AVERROR(ENOMEM)) fail_memory(log);
    if (code < 0 || !is_media(format) || container_kind(format) == CONTAINER_PLAYLIST) {
        fail(log, SV_INPUT, "%s %s; send it y4m, NUT or Matroska", name,
             avio_r8(bytes) || !avio_feof(bytes) ? "is no video that FFmpeg knows" : "is empty");
        return NULL;
    }
    AVFormatContext *file = avformat_alloc_context();
    if (!file) {
        fail_memory(log);
        return NULL;
    }
    file->pb = bytes;
    return open_studied(log, name, format, file);
}

AVStream *container_stream(const AVFormatContext *file, enum AVMediaType type) {
    AVStream *first = NULL;
    for (unsigned i = 0; i < file->nb_streams; i++) {
        AVStream *stream = file->streams[i];
        if (stream->codecpar->codec_type != type ||
            stream->disposition & AV_DISPOSITION_ATTACHED_PIC)
            continue;
        if (stream->disposition & AV_DISPOSITION_DEFAULT) return stream;
        if (!first) first = stream;
    }
    return first;
}

/* It may be kept for the whole file, with the pictures, or on a track of its own. */
const char *container_timecode(const AVFormatContext *file) {
    const AVDictionaryEntry *tag = av_dict_get(file->metadata, "timecode", NULL, 0);
    for (unsigned i = 0; !tag && i < file->nb_streams; i++)
        tag = av_dict_get(file->streams[i]->metadata, "timecode", NULL, 0);
    return tag ? tag->value : NULL;
}
