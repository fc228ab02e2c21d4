#include "decode/fields.h"

#include "decode/faults.h"
#include "decode/versions.h"

enum { LEAST_SIDE = 8 }; /* for bwdif, in chroma too */

/* A codec that sees one frame at a time may leave it to the container to say. */
static enum AVFieldOrder field_order(const Decoder *decoder, const AVFrame *frame) {
    const enum AVFieldOrder own = frame_field_order(frame);
    const AVCodecDescriptor *codec = avcodec_descriptor_get(decoder->codec->codec_id);
    if (own != AV_FIELD_PROGRESSIVE || !(codec->props & AV_CODEC_PROP_INTRA_ONLY)) return own;
    switch (decoder->stream->codecpar->field_order) {
    case AV_FIELD_TT:
    case AV_FIELD_TB: return AV_FIELD_TT;
    case AV_FIELD_BB:
    case AV_FIELD_BT: return AV_FIELD_BB;
    default: return AV_FIELD_PROGRESSIVE;
    }
}

bool is_interlaced(const Decoder *decoder, const AVFrame *frame) {
    return MIN(frame->width, frame->height) >= LEAST_SIDE &&
           field_order(decoder, frame) != AV_FIELD_PROGRESSIVE;
}

static int run_as(FilterChain *chain, const AVFrame *frame, enum AVFieldOrder order) {
    AVFrame *marked = av_frame_clone(frame);
    if (!marked) return AVERROR(ENOMEM);
    frame_set_field_order(marked, order);
    marked->pts = AV_NOPTS_VALUE;
    const int code = chain_run(chain, marked);
    av_frame_free(&marked);
    return code;
}

static const AVFrame *neighbour(const AVFrame *frame, const AVFrame *other) {
    const bool is_alike = other->format == frame->format && other->width == frame->width &&
                          other->height == frame->height;
    return is_alike ? other : frame;
}

/* bwdif gives a frame out when the next goes in. The neighbours go in as progressive, so that no
 * work is done on them; but the first frame that bwdif works on is done without its neighbours. */
const AVFrame *deinterlace(const Decoder *decoder, FilterChain *chain,
                           const AVFrame *const frames[3]) {
    const AVFrame *frame = frames[1];
    const enum AVFieldOrder order = field_order(decoder, frame);
    int code = chain_prepare(chain, "bwdif=mode=send_frame:deint=interlaced", frame);
    if (code >= 0)
        code = run_as(chain, neighbour(frame, frames[0]),
                      chain->has_run ? AV_FIELD_PROGRESSIVE : order);
    if (code >= 0) code = run_as(chain, frame, order);
    if (code >= 0) code = run_as(chain, neighbour(frame, frames[2]), AV_FIELD_PROGRESSIVE);
    if (code >= 0) return chain->last;
    fail_filtering(decoder->log, decoder->path, "deinterlace", code);
    return NULL;
}
