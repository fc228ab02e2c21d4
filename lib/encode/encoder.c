#include "encode/encoder.h"

#include "decode/ffmpeg.h"
#include "decode/versions.h"
#include "encode/libav.h"

#include <errno.h>
#include <libavutil/avstring.h>
#include <libavutil/hwcontext.h>
#include <libavutil/opt.h>

enum { MOST_THREADS = 16, DEVICE_FRAMES = 32 };

static void describe_pictures(AVCodecContext *encoder, const EncoderSetup *setup) {
    const ColourTags tags = setup->tags;
    encoder->width = setup->width;
    encoder->height = setup->height;
    encoder->pix_fmt = setup->pixels;
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->field_order = AV_FIELD_PROGRESSIVE;
    encoder->framerate = ffmpeg_ratio(setup->fps);
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->colorspace = tags.matrix;
    encoder->color_range = tags.range;
    encoder->color_primaries = tags.primaries;
    encoder->color_trc = tags.transfer;
    encoder->chroma_sample_location = tags.siting;
}

/* Puts `ours` before whatever the user gave for an option that is itself a list of settings. */
static int prepend_settings(AVCodecContext *encoder, const EncoderSetup *setup, const char *key,
                            const char *ours) {
    const char *theirs = setup_option(setup, key);
    char *both = theirs && *theirs ? av_asprintf("%s:%s", ours, theirs) : av_strdup(ours);
    const int code = both ? av_opt_set(encoder->priv_data, key, both, 0) : AVERROR(ENOMEM);
    av_free(both);
    return code;
}

static int set_options(AVCodecContext *encoder, const EncoderSetup *setup) {
    int code = 0;
    EACH (option, setup->options)
        if (code >= 0)
            code = av_opt_set(encoder, option->key, option->value, AV_OPT_SEARCH_CHILDREN);
    /* Parts can be joined only if their headers are the same, whatever they show and whichever
     * machine made them. x265 also prints to stderr, and starts a thread for every CPU. */
    if (code >= 0 && setup->joinable && starts_with(setup->codec->name, "libx264"))
        code = prepend_settings(encoder, setup, "x264-params", "stitchable=1");
    if (code >= 0 && same(setup->codec->name, "libx265")) {
        char ours[64];
        snprintf(ours, sizeof ours, "log-level=none:info=0:pools=%d", setup->threads);
        code = prepend_settings(encoder, setup, "x265-params", ours);
    }
    return code;
}

bool encoder_lists(const AVCodec *codec, enum AVPixelFormat pixels) {
    const enum AVPixelFormat *formats = encoder_pixel_formats(codec);
    for (; formats && *formats != AV_PIX_FMT_NONE; formats++)
        if (*formats == pixels) return true;
    return false;
}

const AVCodecHWConfig *device_frames_config(const AVCodec *codec) {
    const enum AVPixelFormat *formats = encoder_pixel_formats(codec);
    for (; formats && *formats != AV_PIX_FMT_NONE; formats++)
        if (!(av_pix_fmt_desc_get(*formats)->flags & AV_PIX_FMT_FLAG_HWACCEL)) return NULL;
    return avcodec_get_hw_config(codec, 0);
}

static int attach_device(AVCodecContext *encoder, const AVCodecHWConfig *config) {
    AVBufferRef *device = NULL;
    const int code = av_hwdevice_ctx_create(&device, config->device_type, NULL, NULL, 0);
    if (code < 0) return code;
    encoder->hw_frames_ctx = av_hwframe_ctx_alloc(device);
    av_buffer_unref(&device);
    if (!encoder->hw_frames_ctx) return AVERROR(ENOMEM);
    AVHWFramesContext *frames = (AVHWFramesContext *)encoder->hw_frames_ctx->data;
    frames->sw_format = encoder->pix_fmt;
    frames->format = encoder->pix_fmt = config->pix_fmt;
    frames->width = encoder->width;
    frames->height = encoder->height;
    frames->initial_pool_size = DEVICE_FRAMES;
    return av_hwframe_ctx_init(encoder->hw_frames_ctx);
}

/* x264 and other libraries say only that they failed, but malloc() and mmap() have said why. The
 * caller clears errno first. */
static int with_cause(int code) {
    const bool is_vague =
        code == AVERROR_EXTERNAL || code == AVERROR_UNKNOWN || code == AVERROR_INVALIDDATA;
    return is_vague && errno == ENOMEM ? AVERROR(ENOMEM) : code;
}

static void fail_to_open(Log *log, const EncoderSetup *setup, int code) {
    char codecs[128];
    snprintf(codecs, sizeof codecs, "%s", setup->format->codecs);
    for (char *bar = codecs; (bar = strchr(bar, '|'));) *bar = ' ';
    const bool has_choice = format_is(setup->format, FORMAT_VIDEO);
    if (code == AVERROR(ENOMEM))
        fail_memory(log);
    else
        log_failure(
            log, SV_USAGE,
            "cannot open the encoder %s for %s at %dx%d: %s; check the size and its options%s%s",
            setup->codec->name, shown_name(setup->name), setup->width, setup->height,
            ffmpeg_reason(code), has_choice ? ", or try a --codec of: " : "",
            has_choice ? codecs : "");
}

AVCodecContext *encoder_open(Log *log, const EncoderSetup *setup, bool global_header) {
    AVCodecContext *encoder = avcodec_alloc_context3(setup->codec);
    int code = AVERROR(ENOMEM);
    if (encoder) {
        describe_pictures(encoder, setup);
        /* Frame threads wait on each other, so it takes half as many again to fill the CPUs. */
        encoder->thread_count = format_is(setup->format, FORMAT_VIDEO)
                                    ? CLAMP(setup->threads * 3 / 2, 1, MOST_THREADS)
                                    : 1;
        code = set_options(encoder, setup);
        encoder->flags |=
            AV_CODEC_FLAG_BITEXACT | (global_header ? AV_CODEC_FLAG_GLOBAL_HEADER : 0);
    }
    const AVCodecHWConfig *config = device_frames_config(setup->codec);
    if (code >= 0 && config) code = attach_device(encoder, config);
    errno = 0;
    if (code >= 0) code = with_cause(avcodec_open2(encoder, setup->codec, NULL));
    if (code >= 0) return encoder;
    fail_to_open(log, setup, code);
    avcodec_free_context(&encoder);
    return NULL;
}

static int send_through_device(AVCodecContext *encoder, const AVFrame *frame) {
    AVFrame *uploaded = av_frame_alloc();
    int code =
        uploaded ? av_hwframe_get_buffer(encoder->hw_frames_ctx, uploaded, 0) : AVERROR(ENOMEM);
    if (code >= 0) code = av_hwframe_transfer_data(uploaded, frame, 0);
    if (code >= 0) code = av_frame_copy_props(uploaded, frame);
    if (code >= 0) code = avcodec_send_frame(encoder, uploaded);
    av_frame_free(&uploaded);
    return code;
}

bool encode(Log *log, const char *name, AVCodecContext *encoder, AVFrame *frame, PacketTaker *take,
            void *context) {
    const double start = clock_seconds();
    AVPacket *packet = av_packet_alloc();
    if (!packet) return fail_memory(log);
    if (frame) frame->quality = encoder->global_quality;
    errno = 0;
    int code = frame && encoder->hw_frames_ctx ? send_through_device(encoder, frame)
                                               : avcodec_send_frame(encoder, frame);
    bool taken = true;
    while (taken && code >= 0 && (code = avcodec_receive_packet(encoder, packet)) >= 0) {
        taken = take(context, packet);
        av_packet_unref(packet);
    }
    code = with_cause(code);
    av_packet_free(&packet);
    log_time(log, STAGE_ENCODING, start);
    return taken && (code == AVERROR(EAGAIN) || code == AVERROR_EOF ||
                     ffmpeg_succeeded(log, code, "encode", name));
}

/* SVT-AV1 1.4 never returns from closing if it has had no picture, and prints if it has had no end.
 * An encoder that has had its end refuses both. */
static void run_dry(AVCodecContext *encoder) {
    AVFrame *frame = av_frame_alloc();
    AVPacket *packet = av_packet_alloc();
    if (frame && packet) {
        frame->format = encoder->pix_fmt;
        frame->width = encoder->width;
        frame->height = encoder->height;
        frame->pts = INT32_MAX;
        if (frame_get_zeroed_buffer(frame) >= 0) avcodec_send_frame(encoder, frame);
        while (avcodec_receive_packet(encoder, packet) >= 0) av_packet_unref(packet);
        avcodec_send_frame(encoder, NULL);
        while (avcodec_receive_packet(encoder, packet) >= 0) av_packet_unref(packet);
    }
    av_packet_free(&packet);
    av_frame_free(&frame);
}

void encoder_close(AVCodecContext **encoder) {
    if (*encoder && same((*encoder)->codec->name, "libsvtav1")) run_dry(*encoder);
    avcodec_free_context(encoder);
}
