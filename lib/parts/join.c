#include "parts/join.h"

#include "base/text.h"
#include "decode/ffmpeg.h"
#include "encode/libav.h"
#include "encode/recipes.h"
#include "output/claims.h"
#include "parts/splice.h"
#include "parts/work.h"

#include <inttypes.h>

typedef LIST(Part) Parts;

static Part read_part(Arena *arena, const char *path) {
    Part part;
    switch (part_inspect(arena->log, path, &part)) {
    case PART_WHOLE: part.path = text_copy(arena, path); return part;
    case PART_UNREADABLE:
        reject(arena, SV_INPUT, "%s is not a whole %s file; join takes what --shard wrote", path,
               words_in_prose(arena, format_names(arena, FORMAT_VIDEO)));
    case PART_UNLABELLED:
        reject(arena, SV_INPUT, "%s is not a shard; join takes what --shard wrote", path);
    case PART_DAMAGED:
        reject(arena, SV_INPUT, "%s is damaged, altered or cut short; render that shard again",
               path);
    case PART_TOO_NEW: fail_later_release(arena->log, SV_INPUT, path); break;
    case PART_FAILED: break;
    }
    arena_escape(arena);
}

static int by_first_frame(const void *a, const void *b) {
    const int64_t left = ((const Part *)a)->label.first, right = ((const Part *)b)->label.first;
    return (left > right) - (left < right);
}

/* `neighbour` says how the film was split, from which the missing shard follows. */
static _Noreturn void reject_gap(Arena *arena, int64_t from, int64_t to, const Label *neighbour) {
    const int64_t shard =
        ((from + 1) * neighbour->shards + neighbour->total - 1) / neighbour->total;
    reject(arena, SV_INPUT,
           "frames %" PRId64 " to %" PRId64 " are missing, starting with shard %" PRId64 "/%" PRId64
           "; render what is missing, and name every part",
           from, to - 1, shard, neighbour->shards);
}

static void check_one_film(Arena *arena, Parts parts) {
    const Part *first = parts.at;
    /* A part of version 1 has no detail, so it would agree with two that differ. */
    EACH (part, parts)
        if (!*first->label.job.detail && *part->label.job.detail) first = part;
    EACH (part, parts)
        if (!is_same_job(&part->label.job, &first->label.job))
            reject(arena, SV_INPUT,
                   "%s and %s belong to different jobs; all shards need the same shader, inputs "
                   "and options",
                   first->path, part->path);
    int64_t next = 0;
    EACH (part, parts) {
        if (part->label.first > next) reject_gap(arena, next, part->label.first, &part->label);
        if (part->label.first < next)
            reject(arena, SV_INPUT, "%s and %s both hold frame %" PRId64 "; name each part once",
                   part[-1].path, part->path, part->label.first);
        next += part->frames;
    }
    if (next < first->label.total) reject_gap(arena, next, first->label.total, &first->label);
}

static const Format *choose_format(Arena *arena, const Settings *settings) {
    if (settings->outputs.count != 1 || !settings->inputs.count)
        reject(arena, SV_USAGE, "join takes the parts and one output: join PART... -o film.mp4");
    const char *name = settings->outputs.at[0];
    const Format *format = settings->format ? format_named(settings->format) : format_of_path(name);
    if (!format || !format_is(format, FORMAT_VIDEO))
        reject(arena, SV_USAGE, "join cannot write %s; end the name in %s, or give --format",
               shown_name(name), words_in_prose(arena, format_names(arena, FORMAT_VIDEO)));
    return format;
}

static void check_holds(Arena *arena, const Format *format, enum AVCodecID codec) {
    if (codec != AV_CODEC_ID_NONE && !format_holds(format, codec))
        reject(arena, SV_USAGE,
               "%s cannot hold the parts' %s, and join does not re-encode; write the parts' own "
               "format, or mkv",
               format->name, avcodec_get_name(codec));
}

int64_t join_parts(Arena *arena, const Settings *settings) {
    ffmpeg_quiet();
    const Format *format = choose_format(arena, settings);
    const char *name = settings->outputs.at[0];
    Inputs inputs = {.arena = arena};
    EACH (path, settings->inputs) input_admit(&inputs, (InputPath){*path, .trusted = true});
    refuse_clash(arena, name, &inputs);
    const Parts parts = {NEW_ARRAY(arena, Part, settings->inputs.count), settings->inputs.count, 0};
    for (int i = 0; i < parts.count; i++) parts.at[i] = read_part(arena, settings->inputs.at[i]);
    qsort(parts.at, (size_t)parts.count, sizeof *parts.at, by_first_frame);
    check_one_film(arena, parts);
    check_holds(arena, format, parts.at->picture_codec);
    check_holds(arena, format, parts.at->sound_codec);

    const Splice splice = {.parts = parts.at, .count = parts.count, .format = format};
    OutFile *file = file_create(arena->log, name, settings->no_clobber == SWITCH_ON);
    const bool joined = file && splice_parts(&splice, file) && file_sync(file) &&
                        may_continue(arena->log) && file_publish(file);
    const int64_t bytes = joined ? file->size : 0;
    file_close(file);
    if (!joined) arena_escape(arena);
    log_event(arena->log, (sv_event){SV_EVENT_OUTPUT, name, .done = bytes});
    return parts.at->label.total;
}
