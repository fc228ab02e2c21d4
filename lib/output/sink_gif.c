#include "output/sink_gif.h"

#include "encode/clip.h"
#include "encode/encoder.h"
#include "encode/libav.h"
#include "encode/palette.h"

typedef struct {
    Sink sink;
    Clip clip;
    Palette *palette;
    OutFile *spool;
    EncoderSetup spool_setup;
    CodecOption spool_option;
    Converter *converter;
    AVCodecContext *packer, *unpacker;
    AVPacket *packet;
    AVFrame *frame;
} GifSink;

static bool succeeded(const GifSink *gif, int code) {
    return ffmpeg_succeeded(gif->sink.log, code, "spool the frames of",
                            gif->sink.destination->name);
}

static int open_unpacker(GifSink *gif) {
    AVCodecParameters *parameters = avcodec_parameters_alloc();
    gif->unpacker = avcodec_alloc_context3(avcodec_find_decoder(gif->packer->codec_id));
    gif->packet = av_packet_alloc();
    gif->frame = av_frame_alloc();
    int code = parameters && gif->unpacker && gif->packet && gif->frame
                   ? avcodec_parameters_from_context(parameters, gif->packer)
                   : AVERROR(ENOMEM);
    if (code >= 0) code = avcodec_parameters_to_context(gif->unpacker, parameters);
    avcodec_parameters_free(&parameters);
    return code < 0 ? code : avcodec_open2(gif->unpacker, NULL, NULL);
}

static bool open_gif(Sink *sink) {
    GifSink *gif = (GifSink *)sink;
    const Destination *destination = sink->destination;
    gif->spool_option = (CodecOption){"context", "1"}; /* codes that suit each frame */
    gif->spool_setup = (EncoderSetup){.name = destination->name,
                                      .format = destination->format,
                                      .fps = destination->encoder.fps,
                                      .threads = 1,
                                      .codec = avcodec_find_encoder(AV_CODEC_ID_FFVHUFF),
                                      .pixels = AV_PIX_FMT_RGB32,
                                      .width = destination->width,
                                      .height = destination->height,
                                      .options = {&gif->spool_option, 1, 1}};
    if (!gif->spool_setup.codec) return succeeded(gif, AVERROR_ENCODER_NOT_FOUND);
    gif->spool_setup.tags = usual_tags(&gif->spool_setup);
    const ClipSetup film = {.pictures = &destination->encoder, .frames = destination->count};
    if (!sink_create_file(sink) || !clip_open(&gif->clip, file_store(sink->file), &film))
        return false;
    gif->palette = palette_open(sink->log, destination->name, destination->count,
                                destination->plan->settings.dither != SWITCH_OFF);
    gif->spool = file_create_scratch(sink->file);
    gif->converter = converter_open(sink->log, &gif->spool_setup);
    gif->packer = encoder_open(sink->log, &gif->spool_setup, false);
    return gif->palette && gif->spool && gif->converter && gif->packer &&
           succeeded(gif, open_unpacker(gif));
}

static bool spool_packet(void *spool, AVPacket *packet) {
    return file_write(spool, &packet->size, sizeof packet->size) &&
           file_write(spool, packet->data, (size_t)packet->size);
}

static bool write_gif(Sink *sink, int lane, const Band *band) {
    (void)lane;
    GifSink *gif = (GifSink *)sink;
    AVFrame *frame = convert(gif->converter, &band->rows);
    if (!frame) return false;
    palette_sample(gif->palette, frame);
    frame->pts = band->place;
    return encode(sink->log, sink->destination->name, gif->packer, frame, spool_packet, gif->spool);
}

static bool read_spool(GifSink *gif, int64_t *position, void *bytes, size_t size) {
    const ssize_t got = file_read_at(gif->spool, *position, bytes, size);
    *position += got;
    return got == (ssize_t)size || succeeded(gif, AVERROR_EOF);
}

static bool unspool_frame(GifSink *gif, int64_t *position) {
    int size = 0;
    av_packet_unref(gif->packet);
    return read_spool(gif, position, &size, sizeof size) &&
           succeeded(gif, av_new_packet(gif->packet, size)) &&
           read_spool(gif, position, gif->packet->data, (size_t)size) &&
           succeeded(gif, avcodec_send_packet(gif->unpacker, gif->packet)) &&
           succeeded(gif, avcodec_receive_frame(gif->unpacker, gif->frame));
}

static bool finish_gif(Sink *sink) {
    GifSink *gif = (GifSink *)sink;
    if (!encode(sink->log, sink->destination->name, gif->packer, NULL, spool_packet, gif->spool) ||
        !palette_choose(gif->palette))
        return false;
    for (int64_t position = 0; position < gif->spool->size;) {
        if (!may_continue(sink->log) || !unspool_frame(gif, &position)) return false;
        AVFrame *mapped = palette_map(gif->palette, gif->frame);
        if (!mapped || !clip_add_frame(&gif->clip, mapped)) return false;
    }
    return clip_finish(&gif->clip);
}

static void close_gif(Sink *sink) {
    GifSink *gif = (GifSink *)sink;
    clip_close(&gif->clip);
    palette_close(gif->palette);
    file_close(gif->spool);
    converter_close(gif->converter);
    avcodec_free_context(&gif->packer);
    avcodec_free_context(&gif->unpacker);
    av_packet_free(&gif->packet);
    av_frame_free(&gif->frame);
}

const SinkKind gif_sink = {.size = sizeof(GifSink),
                           .open = open_gif,
                           .write = write_gif,
                           .finish = finish_gif,
                           .close = close_gif};
