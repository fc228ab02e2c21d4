#include "output/sink_raw.h"

#include "encode/pixels.h"

#include <inttypes.h>
#include <libavutil/hash.h>

enum { BATCH_BYTES = 1 << 18 };

typedef struct {
    Sink sink;
    size_t row_size;
    uint8_t *batch; /* rows, gathered so that narrow ones do not cost a write each */
    struct AVHashContext *hash;
} RawSink;

static bool open_raw(Sink *sink) {
    RawSink *raw = (RawSink *)sink;
    raw->row_size = (size_t)sink->destination->width * (size_t)sink->destination->depth / 2;
    raw->batch = allocate(sink->log, 1, BATCH_BYTES + raw->row_size);
    return raw->batch && sink_create_file(sink);
}

static const uint8_t *raw_row(const Sink *sink, const Band *band, int row, uint8_t *scratch) {
    return row_at_depth(&band->rows, row, band->first_row + row, sink->destination->depth,
                        sink->destination->dither, scratch);
}

static bool write_raw(Sink *sink, int lane, const Band *band) {
    (void)lane;
    const RawSink *raw = (RawSink *)sink;
    size_t used = 0;
    for (int row = 0; row < band->rows.height; row++) {
        memmove(raw->batch + used, raw_row(sink, band, row, raw->batch + used), raw->row_size);
        used += raw->row_size;
        if (used < BATCH_BYTES) continue;
        if (!file_write(sink->file, raw->batch, used)) return false;
        used = 0;
    }
    return file_write(sink->file, raw->batch, used);
}

static bool open_hash(Sink *sink) {
    if (av_hash_alloc(&((RawSink *)sink)->hash, "SHA256") < 0) return fail_memory(sink->log);
    return open_raw(sink);
}

static bool write_hash(Sink *sink, int lane, const Band *band) {
    (void)lane;
    const RawSink *raw = (RawSink *)sink;
    const double start = clock_seconds();
    if (band->first_row == 0) av_hash_init(raw->hash);
    for (int row = 0; row < band->rows.height; row++)
        av_hash_update(raw->hash, raw_row(sink, band, row, raw->batch), raw->row_size);
    log_time(sink->log, STAGE_ENCODING, start);
    if (!ends_picture(band, sink->destination->height)) return true;

    char hex[DIGEST_SIZE], line[DIGEST_SIZE + 32];
    av_hash_final_hex(raw->hash, (uint8_t *)hex, sizeof hex);
    snprintf(line, sizeof line, "%" PRId64 " %s\n", frame_number(sink, band->place), hex);
    return file_write(sink->file, line, strlen(line));
}

static void close_raw(Sink *sink) {
    RawSink *raw = (RawSink *)sink;
    av_hash_freep(&raw->hash);
    free(raw->batch);
}

const SinkKind raw_sink = {
    .size = sizeof(RawSink), .open = open_raw, .write = write_raw, .close = close_raw};
const SinkKind hash_sink = {
    .size = sizeof(RawSink), .open = open_hash, .write = write_hash, .close = close_raw};
const SinkKind null_sink = {.size = sizeof(Sink)};
