#include "decode/timeline.h"

#include "base/bounds.h"
#include "decode/faults.h"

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
    bool lacks_stamps, ends_broken;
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
    scan->end_of_data = packet->pos + packet->size;
    if (packet->flags & AV_PKT_FLAG_DISCARD || !packet->size) return;
    scan->frames++;
    scan->lacks_stamps |= stamp < -largest_stamp || stamp > largest_stamp;
    if (scan->lacks_stamps) return;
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

static bool read_packets(Log *log, const char *path, AVFormatContext *file, int index, Scan *scan) {
    AVPacket *packet = av_packet_alloc();
    if (!packet) return fail_memory(log);
    int code = 0;
    while (may_continue(log) && (code = av_read_frame(file, packet)) >= 0) {
        if (packet->stream_index == index) note_packet(scan, packet);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    if (code >= 0) return false;
    if (code != AVERROR_EOF) return fail_decoding(log, path, code);
    if (!scan->frames) return fail_cut_off(log, path, "it holds no whole picture");
    if (scan->ends_broken ||
        (same(file->iformat->name, "yuv4mpegpipe") && scan->end_of_data < avio_size(file->pb)))
        return fail_cut_off(log, path, "its last picture is not whole");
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

bool timeline_scan(Log *log, const char *path, AVFormatContext *file, Timeline *timeline) {
    AVStream *stream = container_stream(file, AVMEDIA_TYPE_VIDEO);
    Scan scan = {.tick = stream_tick(stream),
                 .guesses = {guess_from(av_guess_frame_rate(file, stream, NULL)),
                             guess_from(stream->avg_frame_rate)}};
    if (!read_packets(log, path, file, stream->index, &scan)) return false;
    if ((double)(scan.latest - scan.earliest + scan.last_length) * ratio_value(scan.tick) >
        LIMIT_SECONDS)
        return fail_damaged(log, path, "its time stamps span years");
    timeline->tick = scan.tick;
    timeline->start = scan.earliest;
    timeline->frames = scan.frames;
    settle_rate(&scan, timeline);
    return true;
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
        time = ratio_div(ratio(2 * number + 1, 2), timeline->fps);
    }
    return timeline->start + ratio_floor(ratio_div(time, timeline->tick));
}

bool check_index(Log *log, const char *path, const AVFormatContext *file) {
    if (!starts_with(file->iformat->name, "mov,")) return true;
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
