#include "parts/resume_stills.h"

#include "output/sink_stills.h"
#include "parts/journal.h"

typedef struct {
    StillsSink stills;
    Journal *journal;
} ResumableStills;

static bool open_resumable(Sink *sink) {
    ResumableStills *self = (ResumableStills *)sink;
    if (!stills_open_encoders(sink)) return false;
    self->journal = journal_open(sink->destination);
    return self->journal && stills_open_files(sink);
}

static bool wants_resumable(const Sink *sink, int64_t place) {
    return !journal_has(((const ResumableStills *)sink)->journal, frame_number(sink, place));
}

static bool record_frame(Sink *sink, int64_t place) {
    return journal_add(((ResumableStills *)sink)->journal, frame_number(sink, place));
}

static bool write_resumable(Sink *sink, int lane, const Band *band) {
    const bool publishes =
        is_sequence(sink->destination) && ends_picture(band, sink->destination->height);
    return stills_write(sink, lane, band) && (!publishes || record_frame(sink, band->place));
}

static bool record_single_picture(Sink *sink) {
    return !sink->file || record_frame(sink, sink->destination->first_place);
}

static void close_resumable(Sink *sink) {
    stills_close(sink);
    journal_close(((ResumableStills *)sink)->journal);
}

const SinkKind resumable_stills_sink = {.size = sizeof(ResumableStills),
                                        .open = open_resumable,
                                        .wants = wants_resumable,
                                        .write = write_resumable,
                                        .published = record_single_picture,
                                        .close = close_resumable};
