/* What differs between the versions of FFmpeg that we build with. No other file tests one. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

/* A stream's 3x3 display matrix, or NULL. FFmpeg 6.1 moved it into the codec parameters. */
static inline const uint8_t *stream_display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
    const AVPacketSideData *data =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return data ? data->data : NULL;
#else
    return av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}

/* AV_FIELD_PROGRESSIVE, AV_FIELD_TT or AV_FIELD_BB. FFmpeg 6.1 made flags of a frame's fields. */
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 7, 100)
static inline enum AVFieldOrder frame_field_order(const AVFrame *frame) {
    if (!(frame->flags & AV_FRAME_FLAG_INTERLACED)) return AV_FIELD_PROGRESSIVE;
    return frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST ? AV_FIELD_TT : AV_FIELD_BB;
}

static inline void frame_set_field_order(AVFrame *frame, enum AVFieldOrder order) {
    frame->flags &= ~(AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST);
    if (order != AV_FIELD_PROGRESSIVE) frame->flags |= AV_FRAME_FLAG_INTERLACED;
    if (order == AV_FIELD_TT) frame->flags |= AV_FRAME_FLAG_TOP_FIELD_FIRST;
}
#else
static inline enum AVFieldOrder frame_field_order(const AVFrame *frame) {
    if (!frame->interlaced_frame) return AV_FIELD_PROGRESSIVE;
    return frame->top_field_first ? AV_FIELD_TT : AV_FIELD_BB;
}

static inline void frame_set_field_order(AVFrame *frame, enum AVFieldOrder order) {
    frame->interlaced_frame = order != AV_FIELD_PROGRESSIVE;
    frame->top_field_first = order == AV_FIELD_TT;
}
#endif

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t WrittenByte;
#else
typedef uint8_t WrittenByte;
#endif

/* Each list ends as FFmpeg ends it, and is NULL if the encoder states no restriction. */
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
static inline const void *encoder_config(const AVCodec *codec, enum AVCodecConfig config) {
    const void *list = NULL;
    return avcodec_get_supported_config(NULL, codec, config, 0, &list, NULL) < 0 ? NULL : list;
}
#define ENCODER_LIST(codec, field, config) encoder_config(codec, config)
#else
#define ENCODER_LIST(codec, field, config) (codec)->field
#endif

static inline const enum AVPixelFormat *encoder_pixel_formats(const AVCodec *codec) {
    return ENCODER_LIST(codec, pix_fmts, AV_CODEC_CONFIG_PIX_FORMAT);
}

static inline const enum AVSampleFormat *encoder_sample_formats(const AVCodec *codec) {
    return ENCODER_LIST(codec, sample_fmts, AV_CODEC_CONFIG_SAMPLE_FORMAT);
}

static inline const int *encoder_sample_rates(const AVCodec *codec) {
    return ENCODER_LIST(codec, supported_samplerates, AV_CODEC_CONFIG_SAMPLE_RATE);
}

/* Before FFmpeg 6, the Matroska muxer states Opus's delay but leaves it out of the timestamps. */
#define MATROSKA_OMITS_OPUS_DELAY (LIBAVFORMAT_VERSION_MAJOR < 60)
