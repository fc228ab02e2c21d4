#include "parts/splice.h"

#include "decode/container.h"
#include "decode/ffmpeg.h"
#include "encode/soundtrack.h"

#include <libavutil/intreadwrite.h>

typedef struct {
    const Splice *splice;
    Log *log;
    Rational fps;
    Muxer *muxer;
    PartReader pictures, sound;
    bool sound_waiting;    /* the sound reader has a packet in hand */
    int64_t longest_sound; /* of its packets so far, in their time base */
    Soundtrack *soundtrack;
    int64_t frames, delay;
} Splicer;

static bool was_read(const Splicer *splicer, int code, const Part *part) {
    if (code >= 0) return true;
    if (code == AVERROR(ENOMEM)) return fail_memory(splicer->log);
    return fail(splicer->log, SV_INPUT, "cannot read %s: %s", part->path, ffmpeg_reason(code));
}

/* Some of what a muxer needs, such as the pixel format, is found only by decoding a little. */
static bool study_first_part(const Splicer *splicer, PartReader *reader, enum AVMediaType type) {
    const Part *first = splicer->splice->parts;
    if (!was_read(splicer, part_open(reader, first->path, type), first)) return false;
    reader->context->fps_probe_size = 0;
    return was_read(splicer, avformat_find_stream_info(reader->context, NULL), first);
}

/* Matroska gives the last packet a whole one's duration, and says apart how much of it is padding.
 * Left so, the padding would count towards the film's length. */
static void leave_out_padding(Splicer *splicer) {
    enum { END_OFFSET = 4, SKIP_SIZE = 10 };
    AVPacket *packet = splicer->sound.packet;
    const AVStream *stream = splicer->sound.stream;
    splicer->longest_sound = MAX(splicer->longest_sound, packet->duration);
    size_t size = 0;
    const uint8_t *skip = av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, &size);
    if (!skip || size < SKIP_SIZE) return;
    const AVRational sample = {1, stream->codecpar->sample_rate};
    const int64_t full = av_rescale_q(splicer->longest_sound, stream->time_base, sample);
    const int64_t padding = AV_RL32(skip + END_OFFSET);
    if (padding == 0 || padding >= full) return;
    const int64_t heard = av_rescale_q(full - padding, sample, stream->time_base);
    packet->duration = MIN(packet->duration, MAX(heard, 1));
}

static bool read_sound(Splicer *splicer) {
    const int code = part_read(&splicer->sound);
    splicer->sound_waiting = code >= 0;
    if (splicer->sound_waiting) leave_out_padding(splicer);
    return code == AVERROR_EOF || was_read(splicer, code, splicer->splice->parts);
}

static bool add_sound(Splicer *splicer) {
    const Splice *splice = splicer->splice;
    if (splice->sound) {
        splicer->soundtrack = soundtrack_open(splicer->log, splice->sound, splicer->muxer);
        return splicer->soundtrack;
    }
    return splice->parts->sound_codec == AV_CODEC_ID_NONE ||
           (study_first_part(splicer, &splicer->sound, AVMEDIA_TYPE_AUDIO) &&
            muxer_add_copied(splicer->muxer, splicer->sound.stream) && read_sound(splicer));
}

/* Writes the sound up to the frames written so far, or all that is left. */
static bool keep_sound_up(Splicer *splicer, bool to_the_end) {
    if (splicer->soundtrack)
        return to_the_end ? soundtrack_finish(splicer->soundtrack)
                          : soundtrack_advance(splicer->soundtrack, splicer->frames);
    const double now = (double)splicer->frames / ratio_value(splicer->fps);
    while (splicer->sound_waiting) {
        const AVRational time_base = splicer->sound.stream->time_base;
        if (!to_the_end && (double)splicer->sound.packet->pts * av_q2d(time_base) > now) break;
        if (!muxer_write_sound(splicer->muxer, splicer->sound.packet, time_base) ||
            !read_sound(splicer))
            return false;
    }
    return true;
}

static bool copy_part(Splicer *splicer, const Part *part) {
    PartReader *reader = &splicer->pictures;
    if (!reader->context &&
        !was_read(splicer, part_open(reader, part->path, AVMEDIA_TYPE_VIDEO), part))
        return false;
    const int64_t offset = splicer->frames;
    int64_t first_pts = 0;
    for (int64_t i = 0; i < part->frames; i++) {
        if (!may_continue(splicer->log) || !was_read(splicer, part_read(reader), part))
            return false;
        if (i == 0) first_pts = reader->packet->pts;
        reader->packet->pts = offset + part_frame(reader, first_pts, splicer->fps);
        reader->packet->dts = splicer->frames++ - splicer->delay;
        if (!muxer_write_picture(splicer->muxer, reader->packet) || !keep_sound_up(splicer, false))
            return false;
    }
    part_close(reader);
    return true;
}

static bool check_parts_agree(const Splicer *splicer) {
    const Part *first = splicer->splice->parts, *end = first + splicer->splice->count;
    for (const Part *part = first; part < end; part++)
        if (part->setup != first->setup || part->picture_codec != first->picture_codec)
            return fail(splicer->log, SV_INPUT,
                        "%s and %s were encoded differently, so they cannot be joined; make all "
                        "parts in one format, with one version of FFmpeg",
                        first->path, part->path);
    for (const Part *part = first; part < end; part++) {
        if (same(part->label.renderer, first->label.renderer)) continue;
        warn(splicer->log, SV_INPUT,
             "%s and %s come from different renderers (%s, and %s), so the join may show",
             first->path, part->path, first->label.renderer, part->label.renderer);
        break;
    }
    return may_continue(splicer->log);
}

static bool open_muxer(Splicer *splicer, OutFile *file) {
    const Splice *splice = splicer->splice;
    const PartReader *first = &splicer->pictures;
    splicer->muxer =
        muxer_open(file_store(file), &(MuxerSetup){.format = splice->format,
                                                   .fps = splicer->fps,
                                                   .comment = splice->comment,
                                                   .timecode = container_timecode(first->context),
                                                   .fast_start = true});
    return splicer->muxer && muxer_add_copied(splicer->muxer, first->stream);
}

static bool write_film(Splicer *splicer, OutFile *file) {
    const Splice *splice = splicer->splice;
    if (!study_first_part(splicer, &splicer->pictures, AVMEDIA_TYPE_VIDEO) ||
        !open_muxer(splicer, file) || !add_sound(splicer) || !muxer_start(splicer->muxer))
        return false;
    for (int i = 0; i < splice->count; i++)
        if (!copy_part(splicer, &splice->parts[i])) return false;
    return keep_sound_up(splicer, true) && muxer_finish(splicer->muxer);
}

bool splice_parts(const Splice *splice, OutFile *file) {
    Splicer splicer = {.splice = splice, .log = file->log, .fps = splice->parts->label.fps};
    if (!check_parts_agree(&splicer)) return false;
    for (int i = 0; i < splice->count; i++)
        splicer.delay = MAX(splicer.delay, splice->parts[i].delay);
    const bool written = write_film(&splicer, file);
    soundtrack_close(splicer.soundtrack);
    part_close(&splicer.pictures);
    part_close(&splicer.sound);
    muxer_close(splicer.muxer);
    return written;
}
