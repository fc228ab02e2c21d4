#include "output/spool.h"

#include "encode/encoder.h"
#include "encode/from_rgba.h"
#include "encode/libav.h"

struct Spool {
    Log *log;
    OutFile *file; /* of packets, each after its size */
    int64_t added, read_position;
    EncoderSetup setup;
    CodecOption option;
    Converter *converter;
    AVCodecContext *packer, *unpacker;
    AVPacket *packet;
    AVFrame *frame;
};

static bool succeeded(const Spool *spool, int code) {
    return ffmpeg_succeeded(spool->log, code, "spool the frames of", spool->setup.name);
}

/* Subsampled pictures must be made of whole blocks for it. */
static bool suits_huffyuv(const AVCodec *codec, const EncoderSetup *setup) {
    return codec && encoder_lists(codec, setup->pixels) &&
           (!av_pix_fmt_desc_get(setup->pixels)->log2_chroma_w ||
            (setup->width % 2 == 0 && setup->height % 2 == 0 &&
             MIN(setup->width, setup->height) > 4));
}

static void choose_packing(Spool *spool, const EncoderSetup *encoder) {
    EncoderSetup *setup = &spool->setup;
    *setup = *encoder;
    setup->threads = 1;
    if (setup->pixels == AV_PIX_FMT_PAL8 ||
        (setup->pixels == AV_PIX_FMT_RGBA && format_is(setup->format, FORMAT_REPEATS)))
        setup->pixels = AV_PIX_FMT_RGB32;
    const AVCodec *huffyuv = avcodec_find_encoder(AV_CODEC_ID_FFVHUFF);
    const bool packs = suits_huffyuv(huffyuv, setup);
    setup->codec = packs ? huffyuv : avcodec_find_encoder(AV_CODEC_ID_RAWVIDEO);
    spool->option = (CodecOption){"context", "1"}; /* codes that suit each frame */
    setup->options.at = &spool->option;
    setup->options.count = setup->options.capacity = packs;
}

static int open_unpacker(Spool *spool) {
    AVCodecParameters *parameters = avcodec_parameters_alloc();
    spool->unpacker = avcodec_alloc_context3(avcodec_find_decoder(spool->packer->codec_id));
    spool->packet = av_packet_alloc();
    spool->frame = av_frame_alloc();
    int code = parameters && spool->unpacker && spool->packet && spool->frame
                   ? avcodec_parameters_from_context(parameters, spool->packer)
                   : AVERROR(ENOMEM);
    if (code >= 0) code = avcodec_parameters_to_context(spool->unpacker, parameters);
    avcodec_parameters_free(&parameters);
    if (code < 0) return code;
    /* A tag would override the pixel format, and yuvj420p has that of yuv420p. */
    spool->unpacker->codec_tag = 0;
    return avcodec_open2(spool->unpacker, NULL, NULL);
}

static bool open_parts(Spool *spool, const OutFile *output) {
    if (!spool->setup.codec) return succeeded(spool, AVERROR_ENCODER_NOT_FOUND);
    spool->file = file_create_scratch(output);
    spool->converter = converter_open(spool->log, &spool->setup);
    spool->packer = encoder_open(spool->log, &spool->setup, false);
    return spool->file && spool->converter && spool->packer &&
           succeeded(spool, open_unpacker(spool));
}

Spool *spool_open(const OutFile *output, const EncoderSetup *encoder) {
    Spool *spool = allocate(output->log, 1, sizeof *spool);
    if (!spool) return NULL;
    spool->log = output->log;
    choose_packing(spool, encoder);
    if (open_parts(spool, output)) return spool;
    spool_close(spool);
    return NULL;
}

static bool write_packet(void *file, AVPacket *packet) {
    return file_write(file, &packet->size, sizeof packet->size) &&
           file_write(file, packet->data, (size_t)packet->size);
}

/* Neither packer holds a frame back. */
const AVFrame *spool_add(Spool *spool, const Picture *picture) {
    AVFrame *frame = convert(spool->converter, picture);
    if (!frame) return NULL;
    frame->pts = spool->added++;
    return encode(spool->log, spool->setup.name, spool->packer, frame, write_packet, spool->file)
               ? frame
               : NULL;
}

static bool read_bytes(Spool *spool, void *bytes, size_t size) {
    const ssize_t got = file_read_at(spool->file, spool->read_position, bytes, size);
    spool->read_position += got;
    return got == (ssize_t)size || succeeded(spool, AVERROR_EOF);
}

AVFrame *spool_read(Spool *spool, int stride) {
    int size = 0;
    av_packet_unref(spool->packet);
    if (!may_continue(spool->log) || !read_bytes(spool, &size, sizeof size) ||
        !succeeded(spool, av_new_packet(spool->packet, size)) ||
        !read_bytes(spool, spool->packet->data, (size_t)size) ||
        !succeeded(spool, avcodec_send_packet(spool->unpacker, spool->packet)) ||
        !succeeded(spool, avcodec_receive_frame(spool->unpacker, spool->frame)))
        return NULL;
    for (; stride > 1 && spool->read_position < spool->file->size; stride--) {
        if (!read_bytes(spool, &size, sizeof size)) return NULL;
        spool->read_position += size;
    }
    /* Each was a key frame here, and the next encoder would take that as an order. */
    spool->frame->pict_type = AV_PICTURE_TYPE_NONE;
    return spool->frame;
}

void spool_rewind(Spool *spool) { spool->read_position = 0; }

void spool_close(Spool *spool) {
    if (!spool) return;
    file_close(spool->file);
    converter_close(spool->converter);
    encoder_close(&spool->packer);
    avcodec_free_context(&spool->unpacker);
    av_packet_free(&spool->packet);
    av_frame_free(&spool->frame);
    free(spool);
}
