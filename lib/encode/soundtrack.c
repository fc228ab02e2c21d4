#include "encode/soundtrack.h"

#include "decode/versions.h"
#include "encode/encoder.h"
#include "encode/libav.h"

#include <libavutil/audio_fifo.h>
#include <libswresample/swresample.h>

enum { CHUNK = 32768, ANY_FRAME_SIZE = 1024, BIT_RATE = 192000, USUAL_RATE = 48000 };

struct Soundtrack {
    Log *log;
    const SoundSetup *setup;
    Muxer *muxer;
    AVCodecContext *encoder;
    SwrContext *resampler;
    AVAudioFifo *pending; /* converted, but not yet a whole frame of the encoder's */
    AVFrame *frame;
    int64_t next;    /* in the film's samples */
    int64_t encoded; /* in the encoder's */
    float chunk[2 * CHUNK];
};

static bool succeeded(const Soundtrack *track, int code) {
    return ffmpeg_succeeded(track->log, code, "encode the sound of", track->setup->name);
}

/* The sample at which one of the track's frames starts. */
static int64_t sample_at(const SoundSetup *setup, int64_t frame) {
    const Rational time = ratio_div(whole(setup->first_frame + frame), setup->fps);
    return ratio_floor(ratio_mul(time, whole(setup->sample_rate)));
}

static int choose_rate(const AVCodec *codec, int wanted) {
    const int *rates = encoder_sample_rates(codec);
    if (!rates) return wanted;
    while (*rates && *rates != wanted) rates++;
    return *rates ? wanted : USUAL_RATE;
}

static int open_encoder(Soundtrack *track) {
    const AVCodec *codec = track->setup->codec;
    const int rate = track->setup->sample_rate;
    AVCodecContext *encoder = track->encoder = avcodec_alloc_context3(codec);
    if (!encoder) return AVERROR(ENOMEM);
    encoder->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    const enum AVSampleFormat *formats = encoder_sample_formats(codec);
    encoder->sample_fmt = formats ? formats[0] : AV_SAMPLE_FMT_FLT;
    encoder->sample_rate = choose_rate(codec, rate);
    encoder->time_base = (AVRational){1, encoder->sample_rate};
    encoder->bit_rate = track->setup->bit_rate ? track->setup->bit_rate : BIT_RATE;
    encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    if (muxer_wants_global_header(track->muxer)) encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    int code = avcodec_open2(encoder, codec, NULL);
    if (code >= 0)
        code = swr_alloc_set_opts2(&track->resampler, &encoder->ch_layout, encoder->sample_fmt,
                                   encoder->sample_rate, &encoder->ch_layout, AV_SAMPLE_FMT_FLT,
                                   rate, 0, NULL);
    if (code >= 0) code = swr_init(track->resampler);
    if (code < 0) return code;
    track->pending = av_audio_fifo_alloc(encoder->sample_fmt, 2, CHUNK);
    track->frame = av_frame_alloc();
    return track->pending && track->frame ? 0 : AVERROR(ENOMEM);
}

Soundtrack *soundtrack_open(Log *log, const SoundSetup *setup, Muxer *muxer) {
    Soundtrack *track = allocate(log, 1, sizeof *track);
    if (!track) return NULL;
    track->log = log;
    track->setup = setup;
    track->muxer = muxer;
    track->next = sample_at(setup, 0);
    if (succeeded(track, open_encoder(track)) && muxer_add_encoded(muxer, track->encoder))
        return track;
    soundtrack_close(track);
    return NULL;
}

static bool renew_frame(Soundtrack *track, int samples) {
    AVFrame *frame = track->frame;
    av_frame_unref(frame);
    frame->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    frame->format = track->encoder->sample_fmt;
    frame->sample_rate = track->encoder->sample_rate;
    frame->nb_samples = samples;
    return succeeded(track, av_frame_get_buffer(frame, 0));
}

/* A count of 0 takes what the resampler has held back. */
static bool resample(Soundtrack *track, int count) {
    const int most = swr_get_out_samples(track->resampler, count);
    if (!succeeded(track, most) || !renew_frame(track, MAX(most, 1))) return false;
    const uint8_t *in[] = {(const uint8_t *)track->chunk};
    const int made =
        swr_convert(track->resampler, track->frame->data, most, count ? in : NULL, count);
    return succeeded(track, made) &&
           succeeded(track, av_audio_fifo_write(track->pending, (void **)track->frame->data, made));
}

static bool write_packet(void *context, AVPacket *packet) {
    const Soundtrack *track = context;
    return muxer_write_sound(track->muxer, packet, track->encoder->time_base);
}

static bool encode_pending(Soundtrack *track, bool to_the_end) {
    const int size = track->encoder->frame_size ? track->encoder->frame_size : ANY_FRAME_SIZE;
    for (int left; (left = av_audio_fifo_size(track->pending)) >= (to_the_end ? 1 : size);) {
        const int count = MIN(left, size);
        if (!renew_frame(track, count) ||
            !succeeded(track,
                       av_audio_fifo_read(track->pending, (void **)track->frame->data, count)))
            return false;
        track->frame->pts = track->encoded;
        track->encoded += count;
        if (!encode(track->log, track->setup->name, track->encoder, track->frame, write_packet,
                    track))
            return false;
    }
    return true;
}

bool soundtrack_advance(Soundtrack *track, int64_t frames) {
    const SoundSetup *setup = track->setup;
    const int64_t due = sample_at(setup, MIN(frames, setup->frames));
    const int64_t end = setup->is_open_ended ? due : sample_at(setup, setup->frames);
    while (track->next < due) {
        const int count = (int)MIN(CHUNK, end - track->next);
        if (!may_continue(track->log) ||
            !setup->read(setup->context, track->next, count, track->chunk) ||
            !resample(track, count) || !encode_pending(track, false))
            return false;
        track->next += count;
    }
    return true;
}

bool soundtrack_finish(Soundtrack *track) {
    return soundtrack_advance(track, track->setup->frames) && resample(track, 0) &&
           encode_pending(track, true) &&
           encode(track->log, track->setup->name, track->encoder, NULL, write_packet, track);
}

void soundtrack_close(Soundtrack *track) {
    if (!track) return;
    avcodec_free_context(&track->encoder);
    swr_free(&track->resampler);
    if (track->pending) av_audio_fifo_free(track->pending);
    av_frame_free(&track->frame);
    free(track);
}
