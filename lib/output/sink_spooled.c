#include "output/sink_spooled.h"

#include "encode/encoder.h"
#include "output/max_size.h"

typedef struct {
    Sink sink;
    Recording recording;
    bool samples_late; /* the palette's samples are spaced by a length that only the end tells */
} SpooledSink;

/* An encoder that will not open is not to be found out after the render. */
static bool try_encoder(const Sink *sink) {
    AVCodecContext *encoder = encoder_open(sink->log, &sink->destination->encoder, false);
    const bool opens = encoder != NULL;
    encoder_close(&encoder);
    return opens;
}

static bool open_spooled(Sink *sink) {
    SpooledSink *self = (SpooledSink *)sink;
    Recording *recording = &self->recording;
    const Destination *destination = sink->destination;
    if (!try_encoder(sink) || !sink_create_file(sink)) return false;
    recording->sound = sound_of(destination);
    recording->spool = spool_open(sink->file, &destination->encoder);
    if (!recording->spool || destination->encoder.pixels != AV_PIX_FMT_PAL8)
        return recording->spool;
    self->samples_late = destination->plan->needs.is_open_ended;
    recording->palette = palette_open(sink->log, destination->name);
    return recording->palette;
}

static bool write_spooled(Sink *sink, int lane, const Band *band) {
    (void)lane;
    const SpooledSink *self = (SpooledSink *)sink;
    const AVFrame *frame = spool_add(self->recording.spool, &band->rows);
    if (frame && self->recording.palette && !self->samples_late)
        palette_sample(self->recording.palette, frame, sink->destination->count);
    return frame;
}

static bool finish_spooled(Sink *sink) {
    const SpooledSink *self = (SpooledSink *)sink;
    const Destination *destination = sink->destination;
    for (int64_t i = 0; self->samples_late && i < destination->count; i++) {
        const AVFrame *frame = spool_read(self->recording.spool, 1);
        if (!frame) return false;
        palette_sample(self->recording.palette, frame, destination->count);
    }
    const Variant plain = plain_variant(&destination->encoder, destination->count,
                                        destination->plan->settings.dither != SWITCH_OFF);
    return plain.setup.limit.bytes ? fit_to_size(self->recording, &plain, sink->file)
                                   : replay(&self->recording, &plain, sink->file) >= 0;
}

static void close_spooled(Sink *sink) {
    const SpooledSink *self = (SpooledSink *)sink;
    spool_close(self->recording.spool);
    palette_close(self->recording.palette);
}

const SinkKind spooled_sink = {.size = sizeof(SpooledSink),
                               .open = open_spooled,
                               .write = write_spooled,
                               .finish = finish_spooled,
                               .close = close_spooled};
