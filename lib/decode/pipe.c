#include "decode/pipe.h"

#include "base/path.h"
#include "decode/ending.h"
#include "decode/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16, POLL_MS = 50 };

/* Packets that have arrived before their reader came for them, in a file with no name. */
typedef struct {
    const AVStream *stream; /* may be NULL */
    int file;               /* -1 until it is needed */
    int64_t size;
} Backlog;

/* In a backlog, this comes before each packet's data, and each SideRecord before its own. */
typedef struct {
    int64_t pts, dts, duration;
    int size, flags, sides, unused;
} Record;

typedef struct {
    int type, size;
} SideRecord;

struct Pipe {
    Log *log;
    AVIOContext *bytes;
    AVFormatContext *container;
    Backlog pictures, sound;
    Outline outline;
    int64_t end_of_packets; /* in bytes */
    bool ends_broken;       /* the last packet so far is not whole */
    int ending;             /* FFmpeg's code, once no more can be read */
};

static int read_bytes(void *opaque, uint8_t *bytes, int size) {
    Pipe *pipe = opaque;
    while (may_continue(pipe->log)) {
        if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, POLL_MS) <= 0) continue;
        const ssize_t count = read(STDIN_FILENO, bytes, (size_t)size);
        if (count > 0) outline_add(&pipe->outline, pipe->bytes->pos, bytes, (int)count);
        if (count >= 0) return count ? (int)count : AVERROR_EOF;
        if (errno != EINTR && errno != EAGAIN) fail_unreadable(pipe->log, PIPE_NAME, errno);
    }
    return AVERROR_EXIT;
}

/* For `< clip.mp4`, whose index may be at its end. */
static int64_t seek_file(void *opaque, int64_t offset, int whence) {
    (void)opaque;
    struct stat facts;
    if (whence == AVSEEK_SIZE) return fstat(STDIN_FILENO, &facts) ? AVERROR(errno) : facts.st_size;
    const off_t place = lseek(STDIN_FILENO, offset, whence & ~AVSEEK_FORCE);
    return place < 0 ? AVERROR(errno) : place;
}

static bool open_container(Pipe *pipe) {
    if (isatty(STDIN_FILENO))
        return fail(pipe->log, SV_USAGE,
                    "- is standard input, which is a terminal; pipe a video in");
    const bool can_seek = lseek(STDIN_FILENO, 0, SEEK_CUR) == 0;
    uint8_t *buffer = av_malloc(BUFFER_SIZE);
    if (buffer)
        pipe->bytes = avio_alloc_context(buffer, BUFFER_SIZE, 0, pipe, read_bytes, NULL,
                                         can_seek ? seek_file : NULL);
    if (!pipe->bytes) {
        av_free(buffer);
        return fail_memory(pipe->log);
    }
    pipe->container = container_open_stream(pipe->log, PIPE_NAME, pipe->bytes);
    if (!pipe->container) return false;
    pipe->pictures.stream = container_stream(pipe->container, AVMEDIA_TYPE_VIDEO);
    pipe->sound.stream = container_stream(pipe->container, AVMEDIA_TYPE_AUDIO);
    return pipe->pictures.stream ||
           fail(pipe->log, SV_INPUT, PIPE_NAME " holds no video; give sound alone as a file");
}

Pipe *pipe_open(Log *log) {
    Pipe *pipe = allocate(log, 1, sizeof *pipe);
    if (!pipe) return NULL;
    *pipe = (Pipe){.log = log, .pictures.file = -1, .sound.file = -1};
    if (open_container(pipe)) return pipe;
    pipe_close(pipe);
    return NULL;
}

AVFormatContext *pipe_container(const Pipe *pipe) { return pipe->container; }

/* ---- Backlogs. These return false with errno set ---- */

static bool make_file(Backlog *backlog) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/.shadervid-XXXXXX", path_of_scratch_folder());
    backlog->file = mkostemp(path, O_CLOEXEC);
    return backlog->file >= 0 && unlink(path) == 0;
}

static bool put(Backlog *backlog, const void *bytes, size_t size) {
    errno = ENOSPC; /* what a short write means */
    backlog->size += (int64_t)size;
    return write(backlog->file, bytes, size) == (ssize_t)size;
}

static bool get(const Backlog *backlog, int64_t *place, void *bytes, size_t size) {
    errno = bytes ? EIO : ENOMEM;
    const bool is_read = bytes && pread(backlog->file, bytes, size, *place) == (ssize_t)size;
    *place += (int64_t)size;
    return is_read;
}

static bool store(Backlog *backlog, const AVPacket *packet) {
    const Record record = {packet->pts,
                           packet->dts,
                           packet->duration,
                           packet->size,
                           packet->flags,
                           packet->side_data_elems,
                           0};
    bool ok = (backlog->file >= 0 || make_file(backlog)) && put(backlog, &record, sizeof record) &&
              put(backlog, packet->data, (size_t)packet->size);
    for (int i = 0; ok && i < packet->side_data_elems; i++) {
        const AVPacketSideData *side = &packet->side_data[i];
        ok = put(backlog, &(SideRecord){(int)side->type, (int)side->size}, sizeof(SideRecord)) &&
             put(backlog, side->data, side->size);
    }
    return ok;
}

static bool load(const Backlog *backlog, int64_t *place, AVPacket *packet) {
    Record record;
    if (!get(backlog, place, &record, sizeof record)) return false;
    bool ok = get(backlog, place, av_new_packet(packet, record.size) < 0 ? NULL : packet->data,
                  (size_t)record.size);
    packet->stream_index = backlog->stream->index;
    packet->pts = record.pts;
    packet->dts = record.dts;
    packet->duration = record.duration;
    packet->flags = record.flags;
    for (SideRecord side; ok && record.sides--;)
        ok = get(backlog, place, &side, sizeof side) &&
             get(backlog, place,
                 av_packet_new_side_data(packet, (enum AVPacketSideDataType)side.type,
                                         (size_t)side.size),
                 (size_t)side.size);
    return ok;
}

static int fail_backlog(const Pipe *pipe) {
    log_failure(pipe->log, errno == ENOMEM ? SV_DEVICE : SV_OUTPUT,
                "cannot keep what has come from " PIPE_NAME ": %s; TMPDIR names the folder",
                strerror(errno));
    return AVERROR_EXIT;
}

/* ---- Reading ---- */

static void check_end(Pipe *pipe) {
    for (uint8_t rest[4096]; avio_read(pipe->bytes, rest, sizeof rest) > 0;) continue;
    /* Y4M's reader takes half a picture for the end. */
    const bool ends_in_y4m_frame = same(pipe->container->iformat->name, "yuv4mpegpipe") &&
                                   pipe->end_of_packets &&
                                   pipe->outline.size > pipe->end_of_packets;
    if (ends_in_y4m_frame || pipe->ends_broken)
        fail_cut_off(pipe->log, PIPE_NAME, "its last packet is not whole");
    else
        check_outline(pipe->log, PIPE_NAME, &pipe->outline);
}

static int arrive(Pipe *pipe, AVPacket *packet) {
    av_packet_unref(packet);
    if (pipe->ending) return pipe->ending;
    pipe->ending = MIN(av_read_frame(pipe->container, packet), 0);
    if (pipe->ending == AVERROR_EOF) check_end(pipe);
    if (pipe->ending) return pipe->ending;
    if (pipe->ends_broken) warn_damaged(pipe->log, PIPE_NAME);
    pipe->ends_broken = packet->flags & AV_PKT_FLAG_CORRUPT;
    pipe->end_of_packets = packet->pos + packet->size;
    return 0;
}

static bool belongs_in(const Backlog *backlog, const AVPacket *packet) {
    return backlog->stream && backlog->stream->index == packet->stream_index;
}

int pipe_read(Pipe *pipe, enum AVMediaType type, int64_t *place, AVPacket *packet) {
    const bool wants_picture = type == AVMEDIA_TYPE_VIDEO;
    const Backlog *wanted = wants_picture ? &pipe->pictures : &pipe->sound;
    while (*place == wanted->size) {
        const int code = arrive(pipe, packet);
        const bool is_picture = code >= 0 && belongs_in(&pipe->pictures, packet);
        if (code < 0 || (is_picture && wants_picture)) return code;
        if ((is_picture || belongs_in(&pipe->sound, packet)) &&
            !store(is_picture ? &pipe->pictures : &pipe->sound, packet))
            return fail_backlog(pipe);
    }
    av_packet_unref(packet);
    if (!load(wanted, place, packet)) return fail_backlog(pipe);
    /* This only gives the space back, so it may fail. */
    if (wants_picture)
        (void)fallocate(wanted->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, *place);
    return 0;
}

void pipe_close(Pipe *pipe) {
    if (!pipe) return;
    avformat_close_input(&pipe->container);
    if (pipe->bytes) av_freep(&pipe->bytes->buffer);
    avio_context_free(&pipe->bytes);
    if (pipe->pictures.file >= 0) close(pipe->pictures.file);
    if (pipe->sound.file >= 0) close(pipe->sound.file);
    free(pipe);
}
