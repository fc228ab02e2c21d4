#include "compare/pairing.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"
#include "decode/sequence.h"
#include "options/values.h"

#include <inttypes.h>

int64_t paired_number(const Pairing *pairing, int64_t place) {
    return place < frames_count(pairing->numbers) ? frames_at(pairing->numbers, place) : place;
}

const char *file_at(const MediaInfo *info, int64_t place) {
    return info->sequence.count ? info->sequence.at[place] : info->name;
}

/* In a folder or under a wildcard, only a name that is all digits is taken for a frame's number. */
static FrameList numbers_of(Arena *arena, const MediaInfo *info) {
    FrameList numbers = {0};
    if (!info->sequence.count) return numbers;
    const Pattern pattern =
        path_exists(info->name) ? (Pattern){0} : pattern_parse(arena, info->name);
    EACH (file, info->sequence) {
        int64_t number = pattern_match(&pattern, *file);
        if (number < 0 && !parse_integer(path_stem(arena, *file), &number)) return (FrameList){0};
        frames_add(arena, &numbers, number);
    }
    return numbers;
}

static const MediaInfo *probe(Inputs *inputs, const char *path) {
    return media_probe(inputs, (InputPath){path, true}, whole(1));
}

/* The sequence `name`, as if it had no other files than these. */
static const MediaInfo *probe_members(Inputs *inputs, const char *name, Strings files) {
    MediaInfo *info = NEW(inputs->arena, MediaInfo);
    *info = *probe(inputs, files.at[0]);
    info->kind = MEDIA_VIDEO;
    info->name = name;
    info->sequence = files;
    info->frames = files.count;
    return info;
}

static const MediaInfo *probe_drawn(Inputs *inputs, const char *name, FrameList drawn) {
    const Pattern pattern = pattern_parse(inputs->arena, name);
    const Strings all = sequence_find(inputs, (InputPath){name, true});
    Strings own = {0};
    EACH (file, all)
        if (frames_include(drawn, pattern_match(&pattern, *file))) PUSH(inputs->arena, own, *file);
    return own.count ? probe_members(inputs, name, own) : probe(inputs, name);
}

/* Looks up each of the result's frames among the references, which may have more. */
static void pair_by_number(Pairing *pairing, Inputs *inputs, const char *name) {
    Arena *arena = inputs->arena;
    const Pattern pattern = pattern_parse(arena, name);
    Strings ours = {0}, theirs = {0};
    FrameList numbers = {0};
    for (int place = 0; place < pairing->got->sequence.count; place++) {
        const int64_t number = paired_number(pairing, place);
        char path[PATH_MAX];
        pattern_expand(&pattern, number, path);
        if (!path_exists(path)) {
            PUSH(arena, pairing->missing, text_copy(arena, path));
            continue;
        }
        PUSH(arena, ours, file_at(pairing->got, place));
        PUSH(arena, theirs, text_copy(arena, path));
        frames_add(arena, &numbers, number);
    }
    if (!theirs.count) return;
    pairing->got = probe_members(inputs, pairing->got->name, ours);
    pairing->want = probe_members(inputs, name, theirs);
    pairing->numbers = pairing->wanted_numbers = numbers;
}

Pairing pair_frames(Inputs *inputs, const Settings *settings) {
    Arena *arena = inputs->arena;
    const char *got = settings->inputs.at[0], *want = settings->inputs.at[1];
    const FrameList drawn = settings->drawn;
    Pairing pairing = {.got = drawn.count ? probe_drawn(inputs, got, drawn) : probe(inputs, got)};
    pairing.numbers = pairing.got->sequence.count ? numbers_of(arena, pairing.got) : drawn;
    const bool is_a_part = settings->test_case || settings->shards;
    if (is_a_part && pairing.got->sequence.count && pattern_parse(arena, want).digits) {
        pair_by_number(&pairing, inputs, want);
    } else {
        pairing.want = probe(inputs, want);
        pairing.wanted_numbers = numbers_of(arena, pairing.want);
    }
    return pairing;
}

static bool counts_from(FrameList numbers, int64_t first) {
    return frames_at(numbers, 0) == first && frames_are_contiguous(numbers);
}

void check_pairing(Arena *arena, const Pairing *pairing, const Settings *settings) {
    const MediaInfo *got = pairing->got, *want = pairing->want;
    if (got->frames != want->frames)
        reject(arena, SV_DIFFERENT, "%s has %" PRId64 " frame%s, but %s has %" PRId64, got->name,
               got->frames, got->frames == 1 ? "" : "s", want->name, want->frames);
    if (!pairing->numbers.count || !pairing->wanted_numbers.count) return;
    for (int64_t place = 0; place < got->frames; place++) {
        const int64_t ours = paired_number(pairing, place);
        const int64_t theirs = frames_at(pairing->wanted_numbers, place);
        if (ours == theirs) continue;
        const char *problem =
            text_format(arena, "%s has frame %" PRId64 " where %s has frame %" PRId64, got->name,
                        ours, want->name, theirs);
        /* Only of a run that we drew is it known that the numbers are the frames' own. And FFmpeg
         * numbers its files from 1. */
        if (settings->drawn.count &&
            !(counts_from(pairing->numbers, 0) && counts_from(pairing->wanted_numbers, 1)))
            reject(arena, SV_DIFFERENT, "%s", problem);
        warn(arena->log, SV_DIFFERENT, "%s; they are compared in order", problem);
        return;
    }
}
