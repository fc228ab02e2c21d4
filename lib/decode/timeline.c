#include "decode/timeline.h"

#include "base/bounds.h"
#include "base/text.h"
#include "decode/faults.h"
#include "decode/ffmpeg.h"

#include <libavutil/opt.h>
#include <math.h>

/* A rate that the container suggests, and whether every time stamp so far fits it. */
typedef struct {
    Rational fps;
    bool fits;
} Guess;

typedef struct {
    Rational tick;
    Guess guesses[2];
    int64_t frames, first, earliest, latest, last_length;
    int64_t end_of_data;
    bool lacks_stamps, ends_broken, has_broken;
    int64_t *stamps; /* in the order of the packets */
    int64_t capacity;
} Scan;

/* Matroska keeps a frame's length in nanoseconds, from which 60000/1001 comes back inexact. */
static Guess guess_from(AVRational rate) {
    if (rate.num <= 0 || rate.den <= 0) return (Guess){whole(25), false};
    const double nominal = av_q2d(rate) * 1.001;
    if (rate.den > 1 && nominal > 1 && fabs(nominal / round(nominal) - 1) < 1e-5)
        return (Guess){ratio(1000 * llround(nominal), 1001), true};
    return (Guess){ratio(rate.num, rate.den), true};
}

static double frames_in(const Scan *scan, Guess guess, int64_t ticks) {
    return (double)ticks * ratio_value(scan->tick) * ratio_value(guess.fps);
}

static void note_packet(Scan *scan, const AVPacket *packet) {
    const int64_t largest_stamp = INT64_C(1) << 60, stamp = packet->pts;
    scan->ends_broken = packet->flags & AV_PKT_FLAG_CORRUPT;
    scan->has_broken |= scan->ends_broken;
    scan->end_of_data = packet->pos + packet->size;
    if (packet->flags & AV_PKT_FLAG_DISCARD || !packet->size) return;
    scan->frames++;
    scan->lacks_stamps |= stamp < -largest_stamp || stamp > largest_stamp;
    if (scan->lacks_stamps) return;
    scan->stamps[scan->frames - 1] = stamp;
    if (scan->frames == 1) scan->first = scan->earliest = scan->latest = stamp;
    scan->earliest = MIN(scan->earliest, stamp);
    if (stamp >= scan->latest) {
        scan->latest = stamp;
        scan->last_length = CLAMP(packet->duration, 0, largest_stamp);
    }
    for (Guess *guess = scan->guesses; guess < scan->guesses + COUNT(scan->guesses); guess++) {
        const double place = frames_in(scan, *guess, stamp - scan->first);
        guess->fits &= fabs(place - round(place)) <= MIN(frames_in(scan, *guess, 1), 0.25);
    }
}

static bool make_room(Log *log, const char *path, Scan *scan) {
    if (scan->frames < scan->capacity) return true;
    if (scan->frames >= LIMIT_FRAMES)
        return fail(log, SV_INPUT, "%s is past the limit of %d frames", path, LIMIT_FRAMES);
    scan->capacity = MAX(2 * scan->capacity, 1024);
    int64_t *stamps = realloc(scan->stamps, (size_t)scan->capacity * sizeof *stamps);
    if (stamps) scan->stamps = stamps;
    return stamps || fail_memory(log);
}

/* Y4M has no end mark, so a cut shows as the start of one more frame. */
static bool ends_in_y4m_frame(const AVFormatContext *file, const Scan *scan) {
    return same(file->iformat->name, "yuv4mpegpipe") &&
           avio_seek(file->pb, scan->end_of_data, SEEK_SET) >= 0 && avio_r8(file->pb) == 'F';
}

/* MPEG-TS has none either, but is made of packets of one size. */
static bool ends_in_ts_packet(const AVFormatContext *file) {
    enum { SYNC_BYTE = 0x47, PLAIN_SIZE = 188 };
    int64_t size = 0;
    if (!same(file->iformat->name, "mpegts") ||
        av_opt_get_int(file->priv_data, "ts_packetsize", 0, &size) < 0 || size < PLAIN_SIZE)
        return false;
    /* Camcorders put 4 bytes before each packet, and broadcasts 16 after it. */
    const int64_t from_end = size == PLAIN_SIZE + 4 ? PLAIN_SIZE : size;
    return avio_seek(file->pb, avio_size(file->pb) - from_end, SEEK_SET) >= 0 &&
           avio_r8(file->pb) != SYNC_BYTE;
}

/* AVI's reader steps over a broken stretch in silence, but the index says what was there. */
static int listed_pictures(AVFormatContext *file, int index) {
    if (!same(file->iformat->name, "avi")) return 0;
    int count = 0, at = 0;
    for (const AVIndexEntry *entry; (entry = avformat_index_get_entry(file->streams[index], at++));)
        count += entry->size > 0;
    return count;
}

static bool read_packets(Log *log, const char *path, AVFormatContext *file, int index, Scan *scan) {
    AVPacket *packet = av_packet_alloc();
    if (!packet) return fail_memory(log);
    const int listed = listed_pictures(file, index);
    int code = 0;
    while (may_continue(log) && make_room(log, path, scan) &&
           (code = av_read_frame(file, packet)) >= 0) {
        if (packet->stream_index == index) note_packet(scan, packet);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    if (code >= 0) return false;
    if (code != AVERROR_EOF) return fail_decoding(log, path, code);
    if (!scan->frames) return fail_cut_off(log, path, "it holds no whole picture");
    if (scan->ends_broken || ends_in_y4m_frame(file, scan))
        return fail_cut_off(log, path, "its last picture is not whole");
    if (ends_in_ts_packet(file)) warn_cut_in_packet(log, path);
    if (ffmpeg_saw_damage(NULL) || scan->has_broken || scan->frames < listed)
        warn_damaged(log, path);
    return true;
}

static const Guess *constant_rate(const Scan *scan) {
    for (const Guess *guess = scan->guesses; guess < scan->guesses + COUNT(scan->guesses); guess++)
        if (guess->fits && frames_in(scan, *guess, scan->last_length) < 1.5 &&
            round(frames_in(scan, *guess, scan->latest - scan->earliest)) + 1 ==
                (double)scan->frames)
            return guess;
    return NULL;
}

static void settle_rate(const Scan *scan, Timeline *timeline) {
    const Rational frames = whole(scan->frames);
    const int64_t span = scan->latest - scan->earliest;
    const Guess *constant = constant_rate(scan);
    if (scan->lacks_stamps || span == 0) {
        timeline->timing = TIMING_COUNTED;
        timeline->fps = scan->guesses[scan->guesses[0].fits ? 0 : 1].fps;
    } else if (constant) {
        timeline->timing = TIMING_CONSTANT;
        timeline->fps = constant->fps;
    } else {
        const Rational last =
            scan->last_length ? whole(scan->last_length) : ratio(span, scan->frames - 1);
        timeline->timing = TIMING_VARIABLE;
        timeline->fps = ratio_div(frames, ratio_mul(ratio_add(whole(span), last), scan->tick));
    }
    timeline->duration = ratio_div(frames, timeline->fps);
}

static Stamps sorted_stamps(const Scan *scan) {
    qsort(scan->stamps, (size_t)scan->frames, sizeof *scan->stamps, compare_stamps);
    int count = 1;
    for (int64_t i = 1; i < scan->frames; i++)
        if (scan->stamps[i] != scan->stamps[count - 1]) scan->stamps[count++] = scan->stamps[i];
    return (Stamps){scan->stamps, count, scan->tick};
}

bool timeline_scan(Log *log, const char *path, AVFormatContext *file, Timeline *timeline,
                   void **memory) {
    AVStream *stream = container_stream(file, AVMEDIA_TYPE_VIDEO);
    Scan scan = {.tick = stream_tick(stream),
                 .guesses = {guess_from(av_guess_frame_rate(file, stream, NULL)),
                             guess_from(stream->avg_frame_rate)}};
    const bool is_read = read_packets(log, path, file, stream->index, &scan);
    *memory = scan.stamps;
    if (!is_read) return false;
    if ((double)(scan.latest - scan.earliest + scan.last_length) * ratio_value(scan.tick) >
        LIMIT_SECONDS)
        return fail_damaged(log, path, "its time stamps span years");
    timeline->tick = scan.tick;
    timeline->start = scan.earliest;
    timeline->frames = scan.frames;
    settle_rate(&scan, timeline);
    if (timeline->timing == TIMING_VARIABLE) {
        timeline->stamps = sorted_stamps(&scan);
        if (scan.guesses[0].fits) timeline->grid = scan.guesses[0].fps;
    } else {
        free(scan.stamps);
        *memory = NULL;
    }
    return true;
}

Timeline timeline_of_pipe(Pipe *pipe) {
    AVFormatContext *file = pipe_container(pipe);
    AVStream *stream = container_stream(file, AVMEDIA_TYPE_VIDEO);
    const Rational fps = guess_from(av_guess_frame_rate(file, stream, NULL)).fps;
    /* An MPEG program stream stamps only some pictures and a raw one none, and FFmpeg's guesses
     * repeat the first stamp. */
    const bool is_counted = word_in(file->iformat->name, "mpeg|mpegvideo");
    return (Timeline){.format = file->iformat,
                      .pipe = pipe,
                      .timing = is_counted ? TIMING_COUNTED : TIMING_CONSTANT,
                      .tick = stream_tick(stream),
                      .frames = LIMIT_FRAMES,
                      .fps = fps,
                      .duration = whole(LIMIT_SECONDS)};
}

bool timeline_open(const Timeline *timeline, Decoder *decoder, Log *log, const char *path,
                   enum AVMediaType type, int threads) {
    return timeline->pipe ? decoder_open_piped(decoder, log, timeline->pipe, type, threads)
                          : decoder_open(decoder, log, path, timeline->format, type, threads);
}

/* A recorder that only leaves frames out keeps to its grid. A faster grid is a clock's. */
Rational timeline_nominal_rate(Arena *arena, const Timeline *timeline) {
    const bool keeps_grid = timeline->grid.num && ratio_compare(timeline->grid, whole(60)) <= 0 &&
                            pace_at(timeline->stamps, timeline->grid, NULL);
    return keeps_grid ? timeline->grid : nominal_rate(arena, timeline->stamps);
}

const Timeline *timeline_paced(Arena *arena, const Timeline *timeline, Rational fps) {
    int64_t *places = NEW_ARRAY(arena, int64_t, timeline->stamps.count);
    if (!pace_at(timeline->stamps, fps, places)) return NULL;
    Timeline *paced = NEW(arena, Timeline);
    *paced = *timeline;
    paced->timing = TIMING_PACED;
    paced->places = places;
    paced->fps = fps;
    paced->frames = MAX(llround(ratio_value(ratio_mul(timeline->duration, fps))),
                        places[timeline->stamps.count - 1] + 1);
    paced->duration = ratio_div(whole(paced->frames), fps);
    return paced;
}

static int64_t paced_stamp(const Timeline *timeline, int64_t frame) {
    int low = 0, high = timeline->stamps.count;
    while (high - low > 1) {
        const int middle = low + (high - low) / 2;
        *(timeline->places[middle] <= frame ? &low : &high) = middle;
    }
    return timeline->stamps.at[low];
}

int64_t timeline_stamp(const Timeline *timeline, Rational time) {
    if (timeline->timing == TIMING_VARIABLE) {
        /* A time stamp that was rounded up must not make its picture late. */
        const Rational half_tick = ratio_div(timeline->tick, whole(2)), most = {1, 2000};
        time = ratio_add(time, ratio_compare(half_tick, most) < 0 ? half_tick : most);
        time = ratio_wrap(time, timeline->duration);
    } else {
        const int64_t number =
            ratio_floor(ratio_mul(ratio_wrap(time, timeline->duration), timeline->fps));
        if (timeline->timing == TIMING_COUNTED) return number;
        if (timeline->timing == TIMING_PACED) return paced_stamp(timeline, number);
        time = ratio_div(ratio(2 * number + 1, 2), timeline->fps);
    }
    return timeline->start + ratio_floor(ratio_div(time, timeline->tick));
}

bool check_index(Log *log, const char *path, const AVFormatContext *file) {
    if (!container_is_mp4(file)) return true;
    const int64_t size = avio_size(file->pb);
    for (unsigned i = 0; i < file->nb_streams; i++) {
        AVStream *stream = file->streams[i];
        const AVIndexEntry *last =
            avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
        if (last && last->pos > size - last->size)
            return fail_cut_off(log, path, "its index lists data past its end");
    }
    return true;
}
