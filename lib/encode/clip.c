#include "encode/clip.h"

#include "encode/encoder.h"

bool clip_open(Clip *clip, const Destination *target, OutFile *file, ClipRole role,
               const char *comment) {
    *clip = (Clip){.target = target};
    clip->muxer = muxer_open(file, &(MuxerSetup){.format = target->format,
                                                 .fps = target->plan->film.fps,
                                                 .frames = target->count,
                                                 .comment = comment,
                                                 .fast_start = role == CLIP_FILM});
    if (!clip->muxer) return false;
    clip->encoder = encoder_open(target, &target->encoding, muxer_wants_global_header(clip->muxer));
    if (!clip->encoder || !muxer_add_encoded(clip->muxer, clip->encoder)) return false;
    if (target->sound_codec && role == CLIP_FILM) {
        clip->sound = soundtrack_open(target, clip->muxer);
        if (!clip->sound) return false;
    }
    return muxer_start(clip->muxer);
}

static bool write_packet(void *muxer, AVPacket *packet) {
    return muxer_write_picture(muxer, packet);
}

bool clip_add_frame(Clip *clip, AVFrame *frame) {
    frame->pts = clip->frames++;
    return encode(clip->target, clip->encoder, frame, write_packet, clip->muxer);
}

bool clip_add_picture(Clip *clip, const Picture *picture) {
    const Destination *target = clip->target;
    if (!clip->converter)
        clip->converter = converter_open(target->plan->log, &target->encoding, target->dither);
    AVFrame *frame = clip->converter ? convert(clip->converter, picture) : NULL;
    return frame && clip_add_frame(clip, frame);
}

static bool write_packet_in_order(void *muxer, AVPacket *packet) {
    packet->dts = packet->pts;
    return muxer_write_picture(muxer, packet);
}

bool clip_finish(Clip *clip) {
    /* x265 leaves decoding times unset until it has seen three frames. Two are never reordered. */
    PacketTaker *take = clip->frames <= 2 ? write_packet_in_order : write_packet;
    return encode(clip->target, clip->encoder, NULL, take, clip->muxer) &&
           (!clip->sound || soundtrack_finish(clip->sound)) && muxer_finish(clip->muxer);
}

void clip_close(Clip *clip) {
    soundtrack_close(clip->sound);
    muxer_close(clip->muxer);
    avcodec_free_context(&clip->encoder);
    converter_close(clip->converter);
    *clip = (Clip){0};
}
