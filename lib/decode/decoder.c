#include "decode/decoder.h"

#include "base/bounds.h"
#include "base/cpus.h"
#include "decode/faults.h"
#include "decode/ffmpeg.h"

enum { MOST_THREADS = 4, PIXELS_WORTH_THREADS = 1280 * 720 };

/* FFmpeg's own VP8 and VP9 decoders drop the alpha plane. */
static const AVCodec *choose_codec(const AVStream *stream) {
    const enum AVCodecID id = stream->codecpar->codec_id;
    const AVCodec *codec = NULL;
    if (stream_has_side_alpha(stream) && (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9))
        codec = avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
    return codec ? codec : avcodec_find_decoder(id);
}

/* Only its decoder reads a picture's size, so this is the last moment to refuse it for free. */
static int get_buffer_within_limits(AVCodecContext *codec, AVFrame *frame, int flags) {
    const Decoder *decoder = codec->opaque;
    if (!check_picture_size(decoder->log, decoder->path, codec->width, codec->height))
        return AVERROR(ERANGE);
    return avcodec_default_get_buffer2(codec, frame, flags);
}

static int open_codec(Decoder *decoder, const AVCodec *kind, int threads) {
    decoder->packet = av_packet_alloc();
    AVCodecContext *codec = decoder->codec = avcodec_alloc_context3(kind);
    if (!decoder->packet || !codec) return AVERROR(ENOMEM);
    const int code = avcodec_parameters_to_context(codec, decoder->stream->codecpar);
    if (code < 0) return code;
    codec->pkt_timebase = decoder->stream->time_base;
    codec->max_pixels = LIMIT_TEXTURE_PIXELS;
    codec->flags |= AV_CODEC_FLAG_BITEXACT; /* shards on unlike CPUs must see the same input */
    codec->thread_count = 1;
    codec->opaque = decoder;
    if (kind->id == AV_CODEC_ID_FLAC) codec->err_recognition |= AV_EF_CRCCHECK;
    if (decoder->is_picture) {
        codec->get_buffer2 = get_buffer_within_limits;
        /* Without this, half a JPEG is filled with grey. With it, a TIFF fails on any odd tag. */
        if (kind->id == AV_CODEC_ID_MJPEG) codec->err_recognition |= AV_EF_EXPLODE;
    } else if (codec->width * codec->height >= PIXELS_WORTH_THREADS) {
        const int cpus = cpus_to_use(threads);
        codec->thread_count = MIN(cpus, MOST_THREADS);
    }
    return avcodec_open2(codec, kind, NULL);
}

static bool open_stream(Decoder *decoder, enum AVMediaType type, int threads) {
    Log *log = decoder->log;
    const char *path = decoder->path;
    decoder->is_picture = container_kind(decoder->file->iformat) == CONTAINER_PICTURE;
    decoder->stream = container_stream(decoder->file, type);
    if (!decoder->stream)
        return fail(log, SV_INPUT, "%s holds no %s", path, av_get_media_type_string(type));
    const AVCodec *codec = choose_codec(decoder->stream);
    if (!codec)
        return fail(log, SV_INPUT,
                    "%s needs a decoder for %s, which this FFmpeg lacks; convert the file", path,
                    avcodec_get_name(decoder->stream->codecpar->codec_id));
    const int code = open_codec(decoder, codec, threads);
    return code >= 0 || fail_decoding(log, path, code);
}

bool decoder_open(Decoder *decoder, Log *log, const char *path, const AVInputFormat *format,
                  enum AVMediaType type, int threads) {
    decoder_close(decoder);
    *decoder = (Decoder){.log = log, .path = path, .file = container_open(log, path, format)};
    if (!decoder->file || !open_stream(decoder, type, threads)) return false;
    for (unsigned i = 0; i < decoder->file->nb_streams; i++)
        if (decoder->file->streams[i] != decoder->stream)
            decoder->file->streams[i]->discard = AVDISCARD_ALL;
    return true;
}

bool decoder_open_piped(Decoder *decoder, Log *log, Pipe *pipe, enum AVMediaType type,
                        int threads) {
    decoder_close(decoder);
    *decoder = (Decoder){.log = log, .path = PIPE_NAME, .pipe = pipe, .file = pipe_container(pipe)};
    return open_stream(decoder, type, threads);
}

/* A recording may start in the middle of a group of pictures. Tags often trail a sound, so a bad
 * packet of that is damage only if it was cut, or once more sound has followed. */
static bool forgive(Decoder *decoder, int code) {
    if (code != AVERROR_INVALIDDATA || decoder->is_picture) return false;
    const int flags = decoder->packet->flags;
    if (decoder->codec->codec_type != AVMEDIA_TYPE_AUDIO) {
        decoder->lost_a_packet |= (flags & AV_PKT_FLAG_KEY) != 0;
        return !decoder->has_begun;
    }
    if (flags & AV_PKT_FLAG_CORRUPT) warn_damaged(decoder->log, decoder->path);
    decoder->lost_a_packet |= decoder->has_begun;
    return true;
}

/* `frame` is NULL at the end. */
static void tell_of_damage(const Decoder *decoder, const AVFrame *frame) {
    if (ffmpeg_saw_damage(decoder) ||
        (frame && (frame->decode_error_flags || decoder->lost_a_packet)))
        warn_damaged(decoder->log, decoder->path);
}

static int read_packet(Decoder *decoder) {
    int code = 0;
    do {
        av_packet_unref(decoder->packet);
        code = decoder->pipe ? pipe_read(decoder->pipe, decoder->codec->codec_type,
                                         &decoder->place_in_pipe, decoder->packet)
                             : av_read_frame(decoder->file, decoder->packet);
    } while (code >= 0 &&
             (decoder->packet->stream_index != decoder->stream->index || !decoder->packet->size));
    return code;
}

Decoded decoder_next(Decoder *decoder, AVFrame *frame) {
    while (may_continue(decoder->log)) {
        int code = avcodec_receive_frame(decoder->codec, frame);
        if (code >= 0 || code == AVERROR_EOF) tell_of_damage(decoder, code >= 0 ? frame : NULL);
        if (code == AVERROR_EOF) return DECODED_END;
        if (code >= 0) {
            decoder->has_begun = true;
            decoder->lost_a_packet = false;
            ffmpeg_forget();
            return DECODED_FRAME;
        }
        if (code == AVERROR(EAGAIN)) {
            code = read_packet(decoder);
            if (code < 0 && code != AVERROR_EOF) fail_decoding(decoder->log, decoder->path, code);
            code = avcodec_send_packet(decoder->codec, code < 0 ? NULL : decoder->packet);
        }
        if (code < 0 && !forgive(decoder, code)) fail_decoding(decoder->log, decoder->path, code);
    }
    return DECODED_FAILURE;
}

bool decoder_first(Decoder *decoder, AVFrame *frame) {
    const Decoded decoded = decoder_next(decoder, frame);
    if (decoded == DECODED_END) return fail_decoding(decoder->log, decoder->path, AVERROR_EOF);
    return decoded == DECODED_FRAME;
}

bool decoder_seek(Decoder *decoder, int64_t timestamp) {
    /* Other containers have no index of key frames to trust: GIF calls every frame one. */
    if (!container_is_mp4(decoder->file) && !starts_with(decoder->file->iformat->name, "matroska,"))
        return false;
    if (av_seek_frame(decoder->file, decoder->stream->index, timestamp, AVSEEK_FLAG_BACKWARD) < 0)
        return false;
    avcodec_flush_buffers(decoder->codec);
    decoder->has_begun = false;
    return true;
}

void decoder_close(Decoder *decoder) {
    av_packet_free(&decoder->packet);
    avcodec_free_context(&decoder->codec);
    if (decoder->pipe) decoder->file = NULL;
    avformat_close_input(&decoder->file);
    ffmpeg_saw_damage(decoder); /* what was read ahead is not to be blamed on another file */
}
