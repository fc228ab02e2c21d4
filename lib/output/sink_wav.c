#include "output/sink_wav.h"

#include "encode/soundtrack.h"

typedef struct {
    Sink sink;
    Muxer *muxer;
    Soundtrack *sound;
} WavSink;

static bool open_wav(Sink *sink) {
    WavSink *wav = (WavSink *)sink;
    const Destination *destination = sink->destination;
    if (!sink_create_file(sink)) return false;
    wav->muxer =
        muxer_open(file_store(sink->file), &(MuxerSetup){.format = destination->format,
                                                         .fps = destination->plan->film.fps});
    wav->sound = wav->muxer ? soundtrack_open(sink->log, &destination->sound, wav->muxer) : NULL;
    return wav->sound && muxer_start(wav->muxer);
}

static bool finish_wav(Sink *sink) {
    const WavSink *wav = (WavSink *)sink;
    return soundtrack_finish(wav->sound) && muxer_finish(wav->muxer);
}

static void close_wav(Sink *sink) {
    const WavSink *wav = (WavSink *)sink;
    soundtrack_close(wav->sound);
    muxer_close(wav->muxer);
}

const SinkKind wav_sink = {
    .size = sizeof(WavSink), .open = open_wav, .finish = finish_wav, .close = close_wav};
