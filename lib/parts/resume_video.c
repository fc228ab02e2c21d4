#include "parts/resume_video.h"

#include "base/path.h"
#include "base/text.h"
#include "encode/clip.h"
#include "parts/seal.h"
#include "parts/splice.h"
#include "parts/work.h"

#include <dirent.h>
#include <inttypes.h>
#include <unistd.h>

#define FOLDER_NAME "%s.resume/"
#define SEGMENT_NAME "%s%09d.part"

enum { SEGMENT_SECONDS = 3, SEGMENT_DIGITS = 9 };

typedef struct {
    Sink sink;
    char folder[PATH_MAX - 32]; /* with its slash, and room left for a segment's name */
    OutFile *lock;
    int64_t resumed_at; /* the first place that earlier runs did not finish */
    int64_t saved;      /* the first place that is in no segment */
    OutFile *segment;   /* the open one */
    Clip clip;
    bool broken; /* the open segment cannot be saved */
    Part *parts; /* each owns its path */
    int part_count;
} ResumableVideo;

static int64_t end_of(const Destination *destination) {
    return destination->first_place + destination->count;
}

static void segment_path(const ResumableVideo *self, int64_t place, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, SEGMENT_NAME, self->folder, (int)place);
}

static bool is_ours(const Destination *destination, const Label *label) {
    const Label ours = label_of(destination);
    return is_same_job(&label->job, &ours.job) && label->shard == ours.shard &&
           label->shards == ours.shards;
}

void claim_segments(Arena *arena, const Destination *destination, Claims *claims) {
    const char *folder = text_format(arena, FOLDER_NAME, destination->name);
    Builder pattern = {0};
    for (const char *at = folder; *at; at++)
        append_format(arena, &pattern, *at == '%' ? "%c%%" : "%c", *at);
    append_format(arena, &pattern, "%%0%dd.part", SEGMENT_DIGITS);
    const FrameList places = frames_run(arena, destination->first_place, destination->count);
    PUSH(arena, *claims, (Claim){pattern.at, places, .is_written = true});
    PUSH(arena, *claims, (Claim){text_format(arena, "%slock", folder), .is_written = true});
}

const char *segments_renderer(Arena *arena, const Destination *destination) {
    const char *folder = text_format(arena, FOLDER_NAME, destination->name);
    const char *const paths[] = {
        destination->name, text_format(arena, SEGMENT_NAME, folder, (int)destination->first_place)};
    Label label;
    for (int i = 0; i < COUNT(paths); i++)
        if (part_label(paths[i], &label) && is_ours(destination, &label))
            return text_copy(arena, label.renderer);
    return NULL;
}

static bool keep_part(ResumableVideo *self, Part part, const char *path) {
    Log *log = self->sink.log;
    Part *grown = realloc(self->parts, sizeof part * ((size_t)self->part_count + 1));
    if (!grown) return fail_memory(log);
    self->parts = grown;
    part.path = strdup(path);
    if (!part.path) return fail_memory(log);
    self->parts[self->part_count++] = part;
    self->saved += part.frames;
    return true;
}

/* Takes in the segments that follow on from those in hand, as far as they are whole. */
static bool gather_segments(ResumableVideo *self) {
    const Destination *destination = self->sink.destination;
    Log *log = self->sink.log;
    while (self->saved < end_of(destination)) {
        char path[PATH_MAX];
        segment_path(self, self->saved, path);
        if (!path_exists(path)) break;
        Part part;
        const PartState state = part_inspect(log, path, &part);
        if (state == PART_FAILED) return false;
        if (state == PART_TOO_NEW) return fail_later_release(log, SV_USAGE, path);
        if (state != PART_WHOLE || part.label.first != self->saved) {
            detail(log, "%s is damaged", path);
            break;
        }
        if (!is_ours(destination, &part.label)) return fail_other_job(log, self->folder);
        if (!keep_part(self, part, path)) return false;
    }
    return true;
}

/* Deletes the segments that start at `place` or later, and nothing that is not a segment. */
static void drop_segments_from(const ResumableVideo *self, int64_t place) {
    DIR *folder = opendir(self->folder);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char *rest;
        const int64_t first = strtoll(entry->d_name, &rest, 10);
        if (rest == entry->d_name + SEGMENT_DIGITS && same(rest, ".part") && first >= place)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
}

static bool start_segment(ResumableVideo *self) {
    Label label = label_of(self->sink.destination);
    label.first = self->saved;
    label.count = 0; /* a signal may end it early, and Matroska writes its tags first */
    char path[PATH_MAX], text[LABEL_SIZE];
    segment_path(self, self->saved, path);
    label_write(label, text);
    self->segment = file_create(self->sink.log, path, false);
    /* The sound and the fast start are added when the segments are spliced. */
    const ClipSetup setup = {.pictures = &self->sink.destination->encoder, .comment = text};
    return self->segment && clip_open(&self->clip, file_store(self->segment), &setup);
}

static bool save_segment(ResumableVideo *self) {
    if (!clip_finish(&self->clip) || !seal_part(self->segment) || !file_sync(self->segment) ||
        !file_publish(self->segment))
        return false;
    self->saved += self->clip.frames;
    clip_close(&self->clip);
    file_close(self->segment);
    self->segment = NULL;
    return true;
}

/* Sets `finished` if the output itself is what this job would write. */
static bool inspect_output(const Sink *sink, bool *finished) {
    const char *name = sink->destination->name;
    Part part;
    const PartState state =
        path_exists(name) ? part_inspect(sink->log, name, &part) : PART_UNREADABLE;
    if (state == PART_TOO_NEW) return fail_later_release(sink->log, SV_USAGE, name);
    *finished = state == PART_WHOLE;
    if (*finished && !is_ours(sink->destination, &part.label))
        return fail_other_job(sink->log, name);
    return state != PART_FAILED;
}

static bool lock_folder(ResumableVideo *self) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%slock", self->folder);
    OutFile *lock = file_open_in_place(self->sink.log, path);
    if (lock && lock_work(lock->log, lock->fd, self->folder))
        self->lock = lock;
    else
        file_close(lock);
    return self->lock;
}

static bool open_resumable(Sink *sink) {
    ResumableVideo *self = (ResumableVideo *)sink;
    const Destination *destination = sink->destination;
    if (snprintf(self->folder, sizeof self->folder, FOLDER_NAME, destination->name) >=
        (int)sizeof self->folder)
        return fail(sink->log, SV_OUTPUT, "the name %.40s... is too long", destination->name);
    bool finished = false;
    if (!inspect_output(sink, &finished)) return false;
    if (finished) {
        self->resumed_at = self->saved = end_of(destination);
        /* A run that was killed just as it ended may have left its segments. */
        return !path_exists(self->folder) || lock_folder(self);
    }
    self->saved = destination->first_place;
    if (!sink_create_file(sink) || !lock_folder(self) || !gather_segments(self)) return false;
    self->resumed_at = self->saved;
    drop_segments_from(self, self->saved);
    if (self->part_count)
        detail(sink->log, "%s: resuming after %" PRId64 " frames", destination->name,
               self->saved - destination->first_place);
    return self->saved == end_of(destination) || start_segment(self);
}

static bool wants_resumable(const Sink *sink, int64_t place) {
    return place >= ((const ResumableVideo *)sink)->resumed_at;
}

static bool write_resumable(Sink *sink, int lane, const Band *band) {
    (void)lane;
    ResumableVideo *self = (ResumableVideo *)sink;
    const Destination *destination = sink->destination;
    const int64_t length =
        ratio_ceil(ratio_mul(destination->plan->film.fps, whole(SEGMENT_SECONDS)));
    const int64_t next = band->place + 1;
    const bool ends_segment =
        (next - destination->first_place) % length == 0 || next == end_of(destination);
    self->broken =
        !((self->segment || start_segment(self)) && clip_add_picture(&self->clip, &band->rows) &&
          (!ends_segment || save_segment(self)));
    return !self->broken;
}

static bool finish_resumable(Sink *sink) {
    ResumableVideo *self = (ResumableVideo *)sink;
    const Destination *destination = sink->destination;
    if (!sink->file) return true;
    self->saved = self->resumed_at;
    if (!gather_segments(self)) return false;
    if (self->saved != end_of(destination))
        return fail(sink->log, SV_OUTPUT,
                    "cannot read back the segments in %s; try another --codec", self->folder);
    char label[LABEL_SIZE];
    label_write(label_of(destination), label);
    return splice_parts(&(Splice){.parts = self->parts,
                                  .count = self->part_count,
                                  .format = destination->format,
                                  .comment = label,
                                  .sound = sound_of(destination)},
                        sink->file) &&
           seal_part(sink->file);
}

static bool drop_work(Sink *sink) {
    const ResumableVideo *self = (ResumableVideo *)sink;
    if (self->lock) drop_segments_from(self, 0);
    return true;
}

static void close_resumable(Sink *sink) {
    ResumableVideo *self = (ResumableVideo *)sink;
    /* The run is ending early and has its reason already, so a failure here adds nothing. */
    if (self->clip.frames && !self->broken) save_segment(self);
    clip_close(&self->clip);
    file_close(self->segment);
    if (self->lock) {
        unlink(self->lock->path);
        file_close(self->lock);
        rmdir(self->folder); /* it stays if it holds work */
    }
    for (int i = 0; i < self->part_count; i++) free(self->parts[i].path);
    free(self->parts);
}

const SinkKind resumable_video_sink = {.size = sizeof(ResumableVideo),
                                       .open = open_resumable,
                                       .wants = wants_resumable,
                                       .write = write_resumable,
                                       .finish = finish_resumable,
                                       .published = drop_work,
                                       .close = close_resumable};
