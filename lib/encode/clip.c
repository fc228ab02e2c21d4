#include "encode/clip.h"

#include "encode/encoder.h"

bool clip_open(Clip *clip, ByteStore store, const ClipSetup *setup) {
    *clip = (Clip){.log = store.log, .pictures = setup->pictures};
    clip->muxer = muxer_open(store, &(MuxerSetup){.format = setup->pictures->format,
                                                  .fps = setup->pictures->fps,
                                                  .frames = setup->frames,
                                                  .comment = setup->comment,
                                                  .timecode = setup->pictures->timecode,
                                                  .plays = setup->pictures->plays,
                                                  .alpha = setup->pictures->alpha,
                                                  .fast_start = setup->fast_start});
    if (!clip->muxer) return false;
    clip->encoder = encoder_open(clip->log, clip->pictures, muxer_wants_global_header(clip->muxer));
    if (!clip->encoder || !muxer_add_encoded(clip->muxer, clip->encoder)) return false;
    if (setup->sound) {
        clip->sound = soundtrack_open(clip->log, setup->sound, clip->muxer);
        if (!clip->sound) return false;
    }
    return muxer_start(clip->muxer);
}

static bool write_packet(void *muxer, AVPacket *packet) {
    return muxer_write_picture(muxer, packet);
}

bool clip_add_frame(Clip *clip, AVFrame *frame) {
    frame->pts = clip->frames++;
    return encode(clip->log, clip->pictures->name, clip->encoder, frame, write_packet, clip->muxer);
}

bool clip_add_picture(Clip *clip, const Picture *picture) {
    if (!clip->converter) clip->converter = converter_open(clip->log, clip->pictures);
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
    return encode(clip->log, clip->pictures->name, clip->encoder, NULL, take, clip->muxer) &&
           (!clip->sound || soundtrack_finish(clip->sound)) && muxer_finish(clip->muxer);
}

void clip_close(Clip *clip) {
    soundtrack_close(clip->sound);
    muxer_close(clip->muxer);
    encoder_close(&clip->encoder);
    converter_close(clip->converter);
    *clip = (Clip){0};
}
