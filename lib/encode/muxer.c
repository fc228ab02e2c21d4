#include "encode/muxer.h"

#include "base/text.h"
#include "decode/container.h"
#include "decode/versions.h"
#include "encode/libav.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>

enum { IO_BUFFER_SIZE = 1 << 16 };
/* Ticks a second in MP4 and MOV. QuickTime counts a film's length in 31 bits of them. */
enum { LEAST_TIMESCALE = 10000, USUAL_TIMESCALE = 90000, MOST_TIMESCALE = 240000 };

typedef enum { MUXER_NEW, MUXER_STARTED, MUXER_FINISHED, MUXER_ABANDONED } MuxerState;

struct Muxer {
    MuxerState state;
    ByteStore store;
    MuxerSetup setup;
    AVRational frame_time;
    AVFormatContext *context;
    AVStream *pictures, *sound;
    int64_t position, size;
    int64_t read_position; /* for fast start, which reads the file back to shift it */
    pthread_mutex_t lock;  /* guards the context once it has started */
};

static int write_bytes(void *opaque, WrittenByte *bytes, int size) {
    Muxer *muxer = opaque;
    if (muxer->state == MUXER_ABANDONED) return size;
    const ByteStore *store = &muxer->store;
    if (!store->write_at(store->file, muxer->position, bytes, (size_t)size)) return AVERROR(EIO);
    muxer->position += size;
    muxer->size = MAX(muxer->size, muxer->position);
    return size;
}

static int read_bytes(void *opaque, uint8_t *bytes, int size) {
    Muxer *muxer = opaque;
    const ByteStore *store = &muxer->store;
    const ssize_t got = store->read_at(store->file, muxer->read_position, bytes, (size_t)size);
    if (got <= 0) return got ? AVERROR(EIO) : AVERROR_EOF;
    muxer->read_position += got;
    return (int)got;
}

/* FFmpeg turns every seek into one from the start. */
static int64_t seek(const Muxer *muxer, int64_t *position, int64_t offset, int whence) {
    if (whence == AVSEEK_SIZE) return muxer->size;
    return whence == SEEK_SET ? (*position = offset) : AVERROR(EINVAL);
}

static int64_t seek_writer(void *opaque, int64_t offset, int whence) {
    return seek(opaque, &((Muxer *)opaque)->position, offset, whence);
}

static int64_t seek_reader(void *opaque, int64_t offset, int whence) {
    return seek(opaque, &((Muxer *)opaque)->read_position, offset, whence);
}

static AVIOContext *open_io(Muxer *muxer, bool writes) {
    uint8_t *buffer = av_malloc(IO_BUFFER_SIZE);
    if (!buffer) return NULL;
    AVIOContext *io =
        writes
            ? avio_alloc_context(buffer, IO_BUFFER_SIZE, 1, muxer, NULL, write_bytes,
                                 muxer->store.is_stream ? NULL : seek_writer)
            : avio_alloc_context(buffer, IO_BUFFER_SIZE, 0, muxer, read_bytes, NULL, seek_reader);
    if (!io) av_free(buffer);
    return io;
}

static int close_io(AVFormatContext *context, AVIOContext *io) {
    (void)context;
    if (io) av_freep(&io->buffer);
    avio_context_free(&io);
    return 0;
}

static int reopen_for_reading(AVFormatContext *context, AVIOContext **io, const char *url,
                              int flags, AVDictionary **options) {
    (void)url, (void)options;
    Muxer *muxer = context->opaque;
    if (flags & AVIO_FLAG_WRITE || muxer->state == MUXER_ABANDONED) return AVERROR(EINVAL);
    muxer->read_position = 0;
    *io = open_io(muxer, false);
    return *io ? 0 : AVERROR(ENOMEM);
}

/* Some muxers do not pass on the errors of their writes. */
static bool succeeded(const Muxer *muxer, int code) {
    const AVIOContext *io = muxer->context ? muxer->context->pb : NULL;
    if (code >= 0 && io) code = io->error;
    return ffmpeg_succeeded(muxer->store.log, code, "write", muxer->store.name);
}

Muxer *muxer_open(ByteStore store, const MuxerSetup *setup) {
    Muxer *muxer = allocate(store.log, 1, sizeof *muxer);
    if (!muxer) return NULL;
    *muxer = (Muxer){.store = store,
                     .setup = *setup,
                     .frame_time = av_inv_q(ffmpeg_ratio(setup->fps)),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    int code =
        avformat_alloc_output_context2(&muxer->context, NULL, setup->format->muxer, "output");
    AVFormatContext *context = muxer->context;
    if (code >= 0) {
        context->opaque = muxer;
        context->io_open = reopen_for_reading;
        context->io_close2 = close_io;
        context->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
        /* Sound starts early by its encoder's delay, for which Matroska would make all else late.
         */
        if (word_in(setup->format->name, "mkv|webm"))
            context->avoid_negative_ts = AVFMT_AVOID_NEG_TS_DISABLED;
        context->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL; /* for deep y4m */
        context->pb = open_io(muxer, true);
        code = context->pb ? av_dict_set(&context->metadata, "comment", setup->comment, 0)
                           : AVERROR(ENOMEM);
    }
    if (code >= 0) code = av_dict_set(&context->metadata, "timecode", setup->timecode, 0);
    if (succeeded(muxer, code)) return muxer;
    muxer_close(muxer);
    return NULL;
}

bool muxer_wants_global_header(const Muxer *muxer) {
    return muxer->context->oformat->flags & AVFMT_GLOBALHEADER;
}

static bool is_quicktime(const Muxer *muxer) {
    return word_in(muxer->setup.format->name, "mp4|mov");
}

static void adopt_stream(Muxer *muxer, AVStream *stream) {
    AVCodecParameters *codec = stream->codecpar;
    if (codec->codec_type == AVMEDIA_TYPE_AUDIO) {
        muxer->sound = stream;
        stream->time_base = (AVRational){1, codec->sample_rate};
        codec->codec_tag = 0;
        return;
    }
    muxer->pictures = stream;
    const bool is_too_fine = is_quicktime(muxer) && muxer->frame_time.den > MOST_TIMESCALE;
    stream->time_base = is_too_fine ? (AVRational){1, USUAL_TIMESCALE} : muxer->frame_time;
    stream->avg_frame_rate = av_inv_q(muxer->frame_time);
    stream->sample_aspect_ratio = codec->sample_aspect_ratio;
    /* ProRes and Hap keep their profiles in the tag. Apple's players take HEVC only as hvc1. */
    if (codec->codec_id != AV_CODEC_ID_PRORES && codec->codec_id != AV_CODEC_ID_HAP)
        codec->codec_tag = 0;
    if (codec->codec_id == AV_CODEC_ID_HEVC && is_quicktime(muxer))
        codec->codec_tag = MKTAG('h', 'v', 'c', '1');
}

bool muxer_add_encoded(Muxer *muxer, const AVCodecContext *encoder) {
    AVStream *stream = avformat_new_stream(muxer->context, NULL);
    if (!stream) return fail_memory(muxer->store.log);
    if (!succeeded(muxer, avcodec_parameters_from_context(stream->codecpar, encoder))) return false;
    adopt_stream(muxer, stream);
    return true;
}

bool muxer_add_copied(Muxer *muxer, const AVStream *model) {
    AVStream *stream = avformat_new_stream(muxer->context, NULL);
    if (!stream) return fail_memory(muxer->store.log);
    if (!succeeded(muxer, avcodec_parameters_copy(stream->codecpar, model->codecpar))) return false;
    adopt_stream(muxer, stream);
    if (!stream_has_side_alpha(model)) return true;
    stream->codecpar->format = AV_PIX_FMT_YUVA420P;
    return !is_quicktime(muxer) ||
           fail(muxer->store.log, SV_USAGE, "%s would lose the alpha; write webm or mkv",
                shown_name(muxer->store.name));
}

static int64_t frame_duration(const Muxer *muxer, int64_t frame, AVRational time_base) {
    return av_rescale_q(frame + 1, muxer->frame_time, time_base) -
           av_rescale_q(frame, muxer->frame_time, time_base);
}

static int set_quicktime_options(const Muxer *muxer, void *options) {
    /* In the default of milliseconds, the film's length would be rounded. */
    int timescale = (muxer->pictures ? muxer->pictures->time_base : muxer->frame_time).den;
    while (timescale < LEAST_TIMESCALE) timescale *= 2;
    const int code = av_opt_set_int(options, "movie_timescale", timescale, 0);
    if (code < 0) return code;
    if (muxer->store.is_stream)
        return av_opt_set(options, "movflags", "+frag_keyframe+delay_moov+default_base_moof", 0);
    return muxer->setup.fast_start ? av_opt_set(options, "movflags", "+faststart", 0) : 0;
}

/* A GIF counts the playings after the first. It has 0 for ever, and FFmpeg has -1 for no count. */
static int set_gif_options(const Muxer *muxer, void *options) {
    const int plays = muxer->setup.plays;
    const int code = av_opt_set_int(options, "loop", plays == 1 ? -1 : MAX(plays - 1, 0), 0);
    const int64_t delay = frame_duration(muxer, muxer->setup.frames - 1, (AVRational){1, 100});
    return code < 0 ? code : av_opt_set_int(options, "final_delay", delay, 0);
}

static int set_options(const Muxer *muxer) {
    void *options = muxer->context->priv_data;
    const char *format = muxer->setup.format->name;
    if (is_quicktime(muxer)) return set_quicktime_options(muxer, options);
    /* A part's label is completed after the fact, which would spoil the CRC around it. */
    if (same(format, "mkv") && muxer->setup.comment)
        return av_opt_set_int(options, "write_crc32", 0, 0);
    if (same(format, "webp")) return av_opt_set_int(options, "loop", 0, 0);
    if (same(format, "wav")) return av_opt_set(options, "rf64", "auto", 0);
    if (same(format, "gif")) return set_gif_options(muxer, options);
    if (!same(format, "apng")) return 0;
    const int code = av_opt_set_int(options, "plays", muxer->setup.plays, 0);
    return code < 0 ? code : av_opt_set_q(options, "final_delay", muxer->frame_time, 0);
}

bool muxer_start(Muxer *muxer) {
    int code = set_options(muxer);
    if (code >= 0) code = avformat_write_header(muxer->context, NULL);
    if (code >= 0) muxer->state = MUXER_STARTED;
    return succeeded(muxer, code);
}

static bool write_packet(Muxer *muxer, const AVStream *stream, AVPacket *packet) {
    packet->stream_index = stream->index;
    packet->pos = -1;
    pthread_mutex_lock(&muxer->lock);
    const bool written = succeeded(muxer, av_interleaved_write_frame(muxer->context, packet));
    pthread_mutex_unlock(&muxer->lock);
    return written;
}

/* An animated WebP comes as one packet. libwebp crops each frame to what is visible, and sets the
 * alpha flag only if a crop has some. FFmpeg's muxer cannot put a count of playings into a pipe. */
static int complete_webp_header(const MuxerSetup *setup, AVPacket *packet) {
    enum { FLAGS_AT = 20, ALPHA_FLAG = 0x10, ANIMATION_AT = 30, PLAYS_AT = 42 };
    if (packet->size < PLAYS_AT + 2 || memcmp(packet->data + ANIMATION_AT, "ANIM", 4) != 0)
        return 0;
    const int code = av_packet_make_writable(packet);
    if (code < 0) return code;
    if (setup->alpha) packet->data[FLAGS_AT] |= ALPHA_FLAG;
    AV_WL16(packet->data + PLAYS_AT, (uint16_t)setup->plays);
    return 0;
}

bool muxer_write_picture(Muxer *muxer, AVPacket *packet) {
    if (same(muxer->setup.format->name, "webp") &&
        !ffmpeg_succeeded(muxer->store.log, complete_webp_header(&muxer->setup, packet), "write",
                          muxer->store.name))
        return false;
    const AVRational time_base = muxer->pictures->time_base;
    const int64_t frame = packet->pts == AV_NOPTS_VALUE ? 0 : packet->pts;
    av_packet_rescale_ts(packet, muxer->frame_time, time_base);
    /* Without a duration the track would end where its last frame starts. */
    packet->duration = frame_duration(muxer, frame, time_base);
    return write_packet(muxer, muxer->pictures, packet);
}

bool muxer_write_sound(Muxer *muxer, AVPacket *packet, AVRational time_base) {
    const AVStream *stream = muxer->sound;
    const AVCodecParameters *codec = stream->codecpar;
    const bool has_duration = packet->duration > 0;
    av_packet_rescale_ts(packet, time_base, stream->time_base);
    /* A duration that rounds to 0 means an unknown one, for which FFmpeg puts a whole packet's. */
    if (has_duration) packet->duration = MAX(packet->duration, 1);
    if (MATROSKA_OMITS_OPUS_DELAY && codec->codec_id == AV_CODEC_ID_OPUS && !is_quicktime(muxer)) {
        packet->pts += av_rescale_q(codec->initial_padding, (AVRational){1, codec->sample_rate},
                                    stream->time_base);
        packet->dts = packet->pts;
    }
    return write_packet(muxer, stream, packet);
}

bool muxer_finish(Muxer *muxer) {
    muxer->state = MUXER_FINISHED;
    const int code = av_write_trailer(muxer->context);
    avio_flush(muxer->context->pb);
    return succeeded(muxer, code);
}

void muxer_close(Muxer *muxer) {
    if (!muxer) return;
    /* Only the trailer frees what some muxers hold back, GIF's last frame for one. */
    if (muxer->state == MUXER_STARTED) {
        muxer->state = MUXER_ABANDONED;
        av_write_trailer(muxer->context);
    }
    AVIOContext *io = muxer->context ? muxer->context->pb : NULL;
    avformat_free_context(muxer->context);
    close_io(NULL, io);
    free(muxer);
}
