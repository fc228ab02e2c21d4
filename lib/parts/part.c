#include "parts/part.h"

#include "base/text.h"
#include "decode/ffmpeg.h"
#include "encode/libav.h"
#include "parts/seal.h"

int part_open(PartReader *reader, const char *path, enum AVMediaType type) {
    *reader = (PartReader){.packet = av_packet_alloc()};
    char url[FILE_URL_SIZE];
    AVDictionary *options = NULL;
    int code =
        reader->packet ? av_dict_set(&options, "protocol_whitelist", "file", 0) : AVERROR(ENOMEM);
    if (code >= 0) code = av_dict_set(&options, "format_whitelist", "mov,matroska", 0);
    if (code >= 0)
        code = avformat_open_input(&reader->context, ffmpeg_file_url(path, url), NULL, &options);
    av_dict_free(&options);
    if (code < 0) return code;
    for (unsigned i = 0; i < reader->context->nb_streams; i++)
        if (!reader->stream && reader->context->streams[i]->codecpar->codec_type == type)
            reader->stream = reader->context->streams[i];
    return reader->stream ? 0 : AVERROR_STREAM_NOT_FOUND;
}

int part_read(PartReader *reader) {
    int code;
    do {
        av_packet_unref(reader->packet);
        code = av_read_frame(reader->context, reader->packet);
    } while (code >= 0 && reader->packet->stream_index != reader->stream->index);
    return code >= 0 && reader->packet->flags & AV_PKT_FLAG_CORRUPT ? AVERROR_INVALIDDATA : code;
}

void part_close(PartReader *reader) {
    avformat_close_input(&reader->context);
    av_packet_free(&reader->packet);
    reader->stream = NULL;
}

int64_t part_frame(const PartReader *reader, int64_t first_pts, Rational fps) {
    return av_rescale_q(av_sat_sub64(reader->packet->pts, first_pts), reader->stream->time_base,
                        av_inv_q(ffmpeg_ratio(fps)));
}

static PartState state_after(Log *log, int code, PartState otherwise) {
    if (code != AVERROR(ENOMEM)) return otherwise;
    fail_memory(log);
    return PART_FAILED;
}

static PartState count_frames(Log *log, PartReader *reader, Part *part) {
    int64_t first_pts = 0, last_shown = -1;
    int code;
    for (; (code = part_read(reader)) >= 0; part->frames++) {
        if (!may_continue(log)) return PART_FAILED;
        if (!part->frames) first_pts = reader->packet->pts;
        const int64_t shown = part_frame(reader, first_pts, part->label.fps);
        if (shown < 0) return PART_DAMAGED;
        part->delay = MAX(part->delay, part->frames - shown);
        last_shown = MAX(last_shown, shown);
    }
    const bool is_whole = code == AVERROR_EOF && part->frames && last_shown == part->frames - 1 &&
                          (!part->label.count || part->frames == part->label.count);
    return state_after(log, code, is_whole ? PART_WHOLE : PART_DAMAGED);
}

static LabelState read_label(const PartReader *reader, Label *label) {
    const AVDictionaryEntry *comment = av_dict_get(reader->context->metadata, "comment", NULL, 0);
    return label_read(comment ? comment->value : "", label);
}

bool part_label(const char *path, Label *label) {
    PartReader reader;
    const bool found = part_open(&reader, path, AVMEDIA_TYPE_VIDEO) >= 0 &&
                       read_label(&reader, label) == LABEL_READ;
    part_close(&reader);
    return found;
}

/* Returns AVERROR_EOF if all of the stream decodes. Most decoders only complain, and go on. */
static int decode_packets(Log *log, PartReader *reader, AVCodecContext *decoder, AVFrame *frame) {
    decoder->err_recognition = AV_EF_CRCCHECK | AV_EF_BITSTREAM | AV_EF_BUFFER | AV_EF_EXPLODE;
    int code = avcodec_parameters_to_context(decoder, reader->stream->codecpar);
    if (code >= 0) code = avcodec_open2(decoder, NULL, NULL);
    ffmpeg_forget();
    while (code >= 0 && may_continue(log)) {
        code = avcodec_receive_frame(decoder, frame);
        if (ffmpeg_complained() || frame->decode_error_flags) return AVERROR_INVALIDDATA;
        if (code != AVERROR(EAGAIN)) continue;
        code = part_read(reader);
        if (code >= 0 || code == AVERROR_EOF)
            code = avcodec_send_packet(decoder, code >= 0 ? reader->packet : NULL);
    }
    return code;
}

/* A stream that this FFmpeg has no decoder for gets the benefit of the doubt. */
static PartState decode_stream(Log *log, const char *path, enum AVCodecID id) {
    const AVCodec *codec = avcodec_find_decoder(id);
    if (!codec) return PART_WHOLE;
    PartReader reader;
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    AVFrame *frame = av_frame_alloc();
    int code = part_open(&reader, path, codec->type);
    if (code >= 0)
        code = decoder && frame ? decode_packets(log, &reader, decoder, frame) : AVERROR(ENOMEM);
    av_frame_free(&frame);
    avcodec_free_context(&decoder);
    part_close(&reader);
    return state_after(log, code, code == AVERROR_EOF ? PART_WHOLE : PART_DAMAGED);
}

static PartState check_content(Log *log, const char *path, const Part *part) {
    if (!same(part->label.sum, NO_SUM))
        return seal_is_intact(log, path, part->label.sum) ? PART_WHOLE : PART_DAMAGED;
    const PartState state = decode_stream(log, path, part->picture_codec);
    return state == PART_WHOLE ? decode_stream(log, path, part->sound_codec) : state;
}

static PartState inspect(Log *log, PartReader *reader, const char *path, Part *part) {
    const int code = part_open(reader, path, AVMEDIA_TYPE_VIDEO);
    if (code < 0) return state_after(log, code, PART_UNREADABLE);
    switch (read_label(reader, &part->label)) {
    case LABEL_ABSENT: return PART_UNLABELLED;
    case LABEL_TOO_NEW: return PART_TOO_NEW;
    case LABEL_DAMAGED: return PART_DAMAGED;
    case LABEL_READ: break;
    }

    const AVCodecParameters *codec = reader->stream->codecpar;
    part->picture_codec = codec->codec_id;
    part->setup = hash_text((const char *)codec->extradata, (size_t)codec->extradata_size);
    for (unsigned i = 0; i < reader->context->nb_streams; i++) {
        codec = reader->context->streams[i]->codecpar;
        if (codec->codec_type == AVMEDIA_TYPE_AUDIO) part->sound_codec = codec->codec_id;
    }
    return count_frames(log, reader, part);
}

PartState part_inspect(Log *log, const char *path, Part *part) {
    *part = (Part){0};
    PartReader reader;
    PartState state = inspect(log, &reader, path, part);
    part_close(&reader);
    if (state == PART_WHOLE) state = check_content(log, path, part);
    return log->status == SV_OK ? state : PART_FAILED;
}
