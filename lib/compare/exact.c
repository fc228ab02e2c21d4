#include "compare/exact.h"

#include "base/bounds.h"
#include "base/digest.h"
#include "base/path.h"
#include "base/text.h"
#include "encode/formats.h"

#include <stdio.h>

#define HEX_DIGITS "0123456789abcdef"

static bool is_hash_line(const char *line) {
    const size_t digits = strspn(line, "0123456789");
    return digits && line[digits] == ' ' &&
           strspn(line + digits + 1, HEX_DIGITS) == DIGEST_SIZE - 1;
}

/* By its first line too, since --format hash may have been given any name. */
static bool is_hash_list(const char *path) {
    if (same_caseless(path_extension(path), "hash")) return true;
    FILE *file = path_is_file(path) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char line[128];
    const bool is_list = fgets(line, sizeof line, file) && is_hash_line(line);
    fclose(file);
    return is_list;
}

static Strings read_hashes(Inputs *inputs, const char *path) {
    Arena *arena = inputs->arena;
    const Strings lines =
        text_split(arena, input_text(inputs, (InputPath){path, true}, LIMIT_JSON_MB), '\n');
    Strings hashes = {0};
    for (int i = 0; i < lines.count; i++) {
        const char *line = text_trim(arena, lines.at[i]);
        if (is_hash_line(line))
            PUSH(arena, hashes, line);
        else if (*line)
            reject(arena, SV_INPUT, "line %d of %s is not a frame's number and its hash", i + 1,
                   path);
    }
    if (!hashes.count) reject(arena, SV_INPUT, "%s holds no hashes", path);
    return hashes;
}

static void compare_hashes(Inputs *inputs, const char *got, const char *want, int64_t *frames) {
    Arena *arena = inputs->arena;
    const Strings ours = read_hashes(inputs, got), theirs = read_hashes(inputs, want);
    *frames = ours.count;
    if (ours.count != theirs.count)
        reject(arena, SV_DIFFERENT, "%s has %d frame%s, but %s has %d", got, ours.count,
               ours.count == 1 ? "" : "s", want, theirs.count);
    for (int i = 0; i < ours.count; i++) {
        const long long number = strtoll(ours.at[i], NULL, 10);
        const long long wanted = strtoll(theirs.at[i], NULL, 10);
        if (number != wanted)
            reject(arena, SV_DIFFERENT, "%s has frame %lld where %s has frame %lld", got, number,
                   want, wanted);
        if (!same(ours.at[i], theirs.at[i]))
            reject(arena, SV_DIFFERENT, "%s differs from %s: frame %lld has another hash", got,
                   want, number);
    }
}

static void compare_bytes(Inputs *inputs, const char *got, const char *want) {
    Arena *arena = inputs->arena;
    char ours[DIGEST_SIZE], theirs[DIGEST_SIZE];
    input_admit(inputs, (InputPath){got, true});
    input_admit(inputs, (InputPath){want, true});
    if (!digest_file(arena->log, got, ours) || !digest_file(arena->log, want, theirs))
        arena_escape(arena);
    if (!*ours || !same(ours, theirs))
        reject(arena, SV_DIFFERENT, "%s differs from %s: their bytes are not the same", got, want);
}

bool compare_exactly(Inputs *inputs, const Settings *settings, int64_t *frames) {
    const char *got = settings->inputs.at[0], *want = settings->inputs.at[1];
    const bool has_hashes = is_hash_list(got);
    if (has_hashes) compare_hashes(inputs, got, want, frames);
    if (has_hashes || !settings->drawn.count) return has_hashes;
    const Format *format = format_of_path(got);
    if (!format && settings->format) format = format_named(settings->format);
    const int64_t drawn = frames_count(settings->drawn);
    if (!format || !(word_in(format->name, "raw|wav") || (same(format->name, "webp") && drawn > 1)))
        return false;
    *frames = drawn;
    compare_bytes(inputs, got, want);
    return true;
}
