/* The soundtrack alone. */
#include "encode/soundtrack.h"
#include "output/sink.h"

typedef struct {
    Sink sink;
    Muxer *muxer;
    Soundtrack *sound;
} WavSink;

static bool open_wav(Sink *sink) {
    WavSink *wav = (WavSink *)sink;
    const Destination *target = sink->target;
    if (!sink_create_file(sink)) return false;
    wav->muxer = muxer_open(sink->file,
                            &(MuxerSetup){.format = target->format, .fps = target->plan->film.fps});
    wav->sound = wav->muxer ? soundtrack_open(target, wav->muxer) : NULL;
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
