#include "output/sink.h"

Sink *sink_open(const SinkKind *kind, const Destination *target) {
    Log *log = target->plan->log;
    Sink *sink = allocate(log, 1, kind->size);
    if (!sink) return NULL;
    *sink = (Sink){.kind = kind, .target = target, .log = log, .lanes = kind->write ? 1 : 0};
    if (!kind->open || kind->open(sink)) return sink;
    sink_close(sink);
    return NULL;
}

bool sink_create_file(Sink *sink) {
    sink->file = file_create(sink->log, sink->target->name, keeps_files(sink->target->plan));
    return sink->file;
}

bool sink_wants(const Sink *sink, int64_t place) {
    const Destination *target = sink->target;
    return place >= target->first_place && place < target->first_place + target->count &&
           (!sink->kind->wants || sink->kind->wants(sink, place));
}

bool sink_finish(Sink *sink) {
    return (!sink->kind->finish || sink->kind->finish(sink)) &&
           (!sink->file || file_sync(sink->file));
}

bool sink_publish(Sink *sink) {
    if (sink->file && !file_publish(sink->file)) return false;
    if (sink->kind->published && !sink->kind->published(sink)) return false;
    if (sink->target->format->sink != &null_sink)
        log_event(sink->log, (sv_event){.kind = SV_EVENT_OUTPUT, .text = sink->target->name});
    return true;
}

void sink_close(Sink *sink) {
    if (!sink) return;
    if (sink->kind->close) sink->kind->close(sink);
    file_close(sink->file);
    free(sink);
}
