#include "output/sink_stills.h"

#include "encode/encoder.h"

/* Finds now what would otherwise stop the sequence after its first frame, or its thousandth. */
static bool check_sequence(const Sink *sink) {
    const Destination *destination = sink->destination;
    const int64_t end = destination->first_place + destination->count;
    bool tried_one = false;
    for (int64_t place = destination->first_place; place < end; place++) {
        if (!sink_wants(sink, place)) continue;
        char path[PATH_MAX];
        pattern_expand(&destination->pattern, frame_number(sink, place), path);
        if (!tried_one && !file_is_stream(path)) {
            OutFile *trial = file_create(sink->log, path, false);
            if (!trial) return false;
            file_close(trial);
        }
        tried_one = true;
        if (!keeps_files(destination->plan)) break;
        if (!may_continue(sink->log) || !file_check_absent(sink->log, path)) return false;
        if (destination->plan->needs.is_open_ended) break;
    }
    return true;
}

bool stills_open_encoders(Sink *sink) {
    StillsSink *stills = (StillsSink *)sink;
    const Destination *destination = sink->destination;
    if (is_sequence(destination))
        sink->lanes =
            (int)CLAMP(MIN(destination->plan->film.threads, destination->count), 1, MOST_LANES);
    for (int index = 0; destination->encoder.codec && index < sink->lanes; index++) {
        StillsLane *lane = &stills->lanes[index];
        lane->converter = converter_open(sink->log, &destination->encoder);
        lane->encoder = encoder_open(sink->log, &destination->encoder, false);
        if (!lane->converter || !lane->encoder) return false;
    }
    return true;
}

bool stills_open_files(Sink *sink) {
    const Destination *destination = sink->destination;
    if (is_sequence(destination)) return check_sequence(sink);
    return !sink_wants(sink, destination->first_place) || sink_create_file(sink);
}

static bool open_plain(Sink *sink) { return stills_open_encoders(sink) && stills_open_files(sink); }

static bool write_packet(void *file, AVPacket *packet) {
    return file_write(file, packet->data, (size_t)packet->size);
}

static bool write_encoded(const Destination *destination, StillsLane *lane, OutFile *file,
                          const Band *band) {
    AVFrame *frame = convert(lane->converter, &band->rows);
    if (!frame) return false;
    frame->pts = band->place;
    return encode(file->log, destination->name, lane->encoder, frame, write_packet, file);
}

static bool write_png(const Destination *destination, StillsLane *lane, OutFile *file,
                      const Band *band) {
    if (band->first_row == 0) {
        png_writer_close(lane->png);
        lane->png =
            png_writer_open(file_store(file),
                            (PngShape){destination->width, destination->height, destination->depth,
                                       destination->plan->film.alpha, destination->dither});
    }
    return lane->png && png_writer_add(lane->png, &band->rows);
}

bool stills_write(Sink *sink, int index, const Band *band) {
    StillsSink *stills = (StillsSink *)sink;
    StillsLane *lane = &stills->lanes[index];
    const Destination *destination = sink->destination;
    if (is_sequence(destination) && band->first_row == 0) {
        char path[PATH_MAX];
        pattern_expand(&destination->pattern, frame_number(sink, band->place), path);
        lane->file = file_create(sink->log, path, keeps_files(destination->plan));
    }
    OutFile *file = is_sequence(destination) ? lane->file : sink->file;
    if (!file || !(lane->encoder ? write_encoded : write_png)(destination, lane, file, band))
        return false;
    if (!is_sequence(destination) || !ends_picture(band, destination->height)) return true;

    const bool kept = file_sync(file) && file_publish(file);
    sink->other_bytes += file->size;
    file_close(file);
    lane->file = NULL;
    return kept;
}

void stills_close(Sink *sink) {
    StillsSink *stills = (StillsSink *)sink;
    for (StillsLane *lane = stills->lanes; lane < stills->lanes + MOST_LANES; lane++) {
        png_writer_close(lane->png);
        file_close(lane->file);
        converter_close(lane->converter);
        encoder_close(&lane->encoder);
    }
}

const SinkKind stills_sink = {
    .size = sizeof(StillsSink), .open = open_plain, .write = stills_write, .close = stills_close};
