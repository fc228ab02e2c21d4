#include "output/sink.h"

Sink *sink_open(const SinkKind *kind, const Destination *destination) {
    Log *log = destination->plan->log;
    Sink *sink = allocate(log, 1, kind->size);
    if (!sink) return NULL;
    *sink =
        (Sink){.kind = kind, .destination = destination, .log = log, .lanes = kind->write ? 1 : 0};
    if (!kind->open || kind->open(sink)) return sink;
    sink_close(sink);
    return NULL;
}

bool sink_create_file(Sink *sink) {
    sink->file =
        file_create(sink->log, sink->destination->name, keeps_files(sink->destination->plan));
    return sink->file;
}

bool sink_wants(const Sink *sink, int64_t place) {
    const Destination *destination = sink->destination;
    return place >= destination->first_place &&
           place < destination->first_place + destination->count &&
           (!sink->kind->wants || sink->kind->wants(sink, place));
}

bool sink_finish(Sink *sink) {
    return (!sink->kind->finish || sink->kind->finish(sink)) &&
           (!sink->file || file_sync(sink->file));
}

bool sink_published(Sink *sink) {
    if (sink->kind->published && !sink->kind->published(sink)) return false;
    const int64_t bytes = sink->other_bytes + (sink->file ? sink->file->size : 0);
    if (!is_discarded(sink->destination))
        log_event(sink->log, (sv_event){SV_EVENT_OUTPUT, sink->destination->name, .done = bytes});
    return true;
}

void sink_close(Sink *sink) {
    if (!sink) return;
    if (sink->kind->close) sink->kind->close(sink);
    file_close(sink->file);
    free(sink);
}
