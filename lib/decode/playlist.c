#include "decode/playlist.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>
#include <libavutil/avstring.h>
#include <libavutil/mem.h>
#include <unistd.h>

/* What stands between each `opener` and the next of `closers`. */
static void add_between(Arena *arena, Strings *names, const char *text, const char *opener,
                        const char *closers) {
    for (const char *at = text; (at = strstr(at, opener));) {
        at += strlen(opener);
        PUSH(arena, *names, text_slice(arena, at, strcspn(at, closers)));
    }
}

static const char *concat_name(Arena *arena, const char *rest) {
    void **token = arena_defer(arena, av_free);
    *token = av_get_token(&rest, " \t");
    if (!*token) reject(arena, SV_DEVICE, "out of memory");
    return *token;
}

static Strings names_on_lines(Arena *arena, const char *text) {
    Strings names = {0};
    const Strings lines = text_split(arena, text, '\n');
    EACH (each, lines) {
        const char *line = text_trim(arena, *each);
        if (starts_with(line, "file ") || starts_with(line, "file\t"))
            PUSH(arena, names, concat_name(arena, line + strlen("file ")));
        else if (*line && *line != '#')
            PUSH(arena, names, line);
    }
    add_between(arena, &names, text, "URI=\"", "\"");
    return names;
}

/* A template's $Field$ may stand for anything. */
static void add_matches(Arena *arena, Strings *names, const char *folder, const char *template) {
    Builder glob = {0};
    const Strings pieces = text_split(arena, path_name(template), '$');
    for (int i = 0; i < pieces.count; i++) append(arena, &glob, i % 2 ? "*" : pieces.at[i]);
    const char *below = path_folder(arena, template);
    const Strings present = path_list(arena, path_join(arena, folder, below));
    EACH (name, present)
        if (fnmatch(built(&glob), *name, 0) == 0)
            PUSH(arena, *names, path_join(arena, below, *name));
}

static Strings names_in_manifest(Arena *arena, const char *folder, const char *text) {
    Strings names = {0}, templates = {0};
    add_between(arena, &names, text, "<BaseURL>", "<");
    add_between(arena, &names, text, "sourceURL=\"", "\"");
    add_between(arena, &templates, text, "initialization=\"", "\"");
    add_between(arena, &templates, text, "media=\"", "\"");
    EACH (template, templates) {
        if (strchr(*template, '$'))
            add_matches(arena, &names, folder, *template);
        else
            PUSH(arena, names, *template);
    }
    return names;
}

static bool is_among(Strings paths, const char *path) {
    EACH (each, paths)
        if (paths_are_one_file(*each, path)) return true;
    return false;
}

static void admit_members(Inputs *inputs, Strings *lists, const char *path, const char *text) {
    Arena *arena = inputs->arena;
    PUSH(arena, *lists, path);
    const char *folder = path_folder(arena, path);
    const Strings names =
        strstr(text, "<MPD") ? names_in_manifest(arena, folder, text) : names_on_lines(arena, text);
    EACH (name, names) {
        const InputPath member = {
            path_join(arena, folder, starts_with(*name, "file:") ? *name + strlen("file:") : *name),
            true};
        if (access(member.path, R_OK) || !path_is_file(member.path)) continue;
        input_admit(inputs, member);
        inputs->files.at[inputs->files.count - 1].is_listed = true;
        if (word_index(path_extension(member.path), "m3u|m3u8|ffconcat|ffcat|mpd") < 0 ||
            is_among(*lists, member.path) || lists->count >= LIMIT_INCLUDE_DEPTH)
            continue;
        Inputs apart = {.arena = arena};
        admit_members(inputs, lists, member.path, input_text(&apart, member, LIMIT_SOURCE_MB));
    }
}

void playlist_admit_members(Inputs *inputs, const char *path, const char *text) {
    admit_members(inputs, &(Strings){0}, path, text);
}
