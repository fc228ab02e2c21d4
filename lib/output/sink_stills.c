/* PNG, JPEG and EXR: one picture, or a numbered sequence that several threads compress. */
#include "encode/encoder.h"
#include "encode/from_rgba.h"
#include "encode/png_writer.h"
#include "output/sink.h"
#include "parts/journal.h"

enum { MOST_LANES = 16 };

typedef struct {
    OutFile *file; /* of the sequence's frame in hand */
    PngWriter *png;
    Converter *converter;
    AVCodecContext *encoder;
} Worker;

typedef struct {
    Sink sink;
    Journal *journal; /* with --resume */
    Worker workers[MOST_LANES];
} StillsSink;

static int64_t number_at(const Sink *sink, int64_t place) {
    return frames_at(sink->target->plan->needs.frames, place);
}

static bool wants_still(const Sink *sink, int64_t place) {
    const Journal *journal = ((const StillsSink *)sink)->journal;
    return !journal || !journal_has(journal, number_at(sink, place));
}

/* Finds now what would otherwise stop the sequence after its first frame, or its thousandth. */
static bool check_sequence(const Sink *sink) {
    const Destination *target = sink->target;
    const int64_t end = target->first_place + target->count;
    bool tried_one = false;
    for (int64_t place = target->first_place; place < end; place++) {
        if (!wants_still(sink, place)) continue;
        char path[PATH_MAX];
        pattern_expand(&target->pattern, number_at(sink, place), path);
        if (!tried_one && !file_is_stream(path)) {
            OutFile *trial = file_create(sink->log, path, false);
            if (!trial) return false;
            file_close(trial);
        }
        tried_one = true;
        if (!keeps_files(target->plan)) break;
        if (!may_continue(sink->log) || !file_check_absent(sink->log, path)) return false;
    }
    return true;
}

static bool open_stills(Sink *sink) {
    StillsSink *stills = (StillsSink *)sink;
    const Destination *target = sink->target;
    if (is_sequence(target))
        sink->lanes = (int)CLAMP(MIN(target->plan->film.threads, target->count), 1, MOST_LANES);
    for (int lane = 0; target->encoding.codec && lane < sink->lanes; lane++) {
        Worker *worker = &stills->workers[lane];
        worker->converter = converter_open(sink->log, &target->encoding, target->dither);
        worker->encoder = encoder_open(target, &target->encoding, false);
        if (!worker->converter || !worker->encoder) return false;
    }
    if (is_resuming(target->plan)) {
        stills->journal = journal_open(target);
        if (!stills->journal) return false;
    }
    if (is_sequence(target)) return check_sequence(sink);
    return !wants_still(sink, target->first_place) || sink_create_file(sink);
}

static bool write_packet(void *file, AVPacket *packet) {
    return file_write(file, packet->data, (size_t)packet->size);
}

static bool write_encoded(const Destination *target, Worker *worker, OutFile *file,
                          const Band *band) {
    AVFrame *frame = convert(worker->converter, &band->rows);
    if (!frame) return false;
    frame->pts = band->place;
    return encode(target, worker->encoder, frame, write_packet, file);
}

static bool write_png(const Destination *target, Worker *worker, OutFile *file, const Band *band) {
    if (band->first_row == 0) {
        png_writer_close(worker->png);
        worker->png = png_writer_open(file, (PngShape){target->width, target->height, target->depth,
                                                       target->plan->film.alpha, target->dither});
    }
    return worker->png && png_writer_add(worker->png, &band->rows);
}

static bool write_stills(Sink *sink, int lane, const Band *band) {
    StillsSink *stills = (StillsSink *)sink;
    Worker *worker = &stills->workers[lane];
    const Destination *target = sink->target;
    const int64_t number = number_at(sink, band->place);
    if (is_sequence(target) && band->first_row == 0) {
        char path[PATH_MAX];
        pattern_expand(&target->pattern, number, path);
        worker->file = file_create(sink->log, path, keeps_files(target->plan));
    }
    OutFile *file = is_sequence(target) ? worker->file : sink->file;
    if (!file || !(worker->encoder ? write_encoded : write_png)(target, worker, file, band))
        return false;
    if (!is_sequence(target) || !ends_picture(band, target->height)) return true;

    const bool kept = file_sync(file) && file_publish(file) &&
                      (!stills->journal || journal_add(stills->journal, number));
    file_close(file);
    worker->file = NULL;
    return kept;
}

static bool note_single_still(Sink *sink) {
    Journal *journal = ((StillsSink *)sink)->journal;
    return !journal || !sink->file ||
           journal_add(journal, number_at(sink, sink->target->first_place));
}

static void close_stills(Sink *sink) {
    StillsSink *stills = (StillsSink *)sink;
    for (Worker *worker = stills->workers; worker < stills->workers + MOST_LANES; worker++) {
        png_writer_close(worker->png);
        file_close(worker->file);
        converter_close(worker->converter);
        avcodec_free_context(&worker->encoder);
    }
    journal_close(stills->journal);
}

const SinkKind stills_sink = {.size = sizeof(StillsSink),
                              .open = open_stills,
                              .wants = wants_still,
                              .write = write_stills,
                              .published = note_single_still,
                              .close = close_stills};
