#include "base/inputs.h"

#include "base/bounds.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

void inputs_confine(Inputs *inputs, const char *folder) {
    if (!path_is_folder(folder))
        reject(inputs->arena, SV_USAGE, "--confine %s: there is no such folder", folder);
    inputs->confine = path_resolve(inputs->arena, folder);
}

bool input_is_allowed(Inputs *inputs, const char *path) {
    if (!inputs->confine || same(inputs->confine, "/")) return true;
    const char *resolved = path_resolve(inputs->arena, path);
    const size_t length = strlen(inputs->confine);
    return starts_with(resolved, inputs->confine) && (!resolved[length] || resolved[length] == '/');
}

static void check_bounds(Inputs *inputs, InputPath file) {
    Arena *arena = inputs->arena;
    if (path_is_url(file.path))
        reject(arena, SV_INPUT,
               "%s is a URL, and shadervid never uses the network; download the file first",
               file.path);
    if (!file.trusted && !input_is_allowed(inputs, file.path))
        reject(arena, SV_INPUT, "%s lies outside %s, which --confine does not allow", file.path,
               inputs->confine);
}

static void announce(const Inputs *inputs, const char *path) {
    log_event(inputs->arena->log, (sv_event){.kind = SV_EVENT_INPUT, .text = path});
}

bool input_exists(Inputs *inputs, InputPath file) {
    check_bounds(inputs, file);
    const bool exists = path_exists(file.path);
    if (!exists) announce(inputs, file.path); /* a watcher wants to know when it appears */
    return exists;
}

static _Noreturn void reject_unreadable(const Inputs *inputs, const char *path) {
    reject(inputs->arena, SV_INPUT, "cannot read %s: %s", path, strerror(errno));
}

static void check_file(Inputs *inputs, InputPath file, bool may_be_pipe) {
    check_bounds(inputs, file);
    announce(inputs, file.path);
    struct stat facts;
    if (stat(file.path, &facts) != 0 || access(file.path, R_OK) != 0)
        reject_unreadable(inputs, file.path);
    if (S_ISDIR(facts.st_mode))
        reject(inputs->arena, SV_INPUT, "%s is a folder, where a file is wanted", file.path);
    if (!S_ISREG(facts.st_mode) && !may_be_pipe)
        reject(inputs->arena, SV_INPUT, "%s is not a plain file; save its content to one",
               file.path);
}

void input_admit(Inputs *inputs, InputPath file) {
    check_file(inputs, file, false);
    PUSH(inputs->arena, inputs->files, (InputFile){.path = file.path, .on_disk = true});
}

const char *input_add_text(Inputs *inputs, const char *name, const char *bytes, size_t size) {
    const char *text = decode_text(inputs->arena, bytes, size);
    const char *hashed = decode_text_as_hashed(inputs->arena, bytes, size);
    PUSH(inputs->arena, inputs->files,
         (InputFile){.path = text_copy(inputs->arena, name),
                     .text = text,
                     .hashed_text = hashed ? hashed : text});
    return text;
}

static void close_stream(void *stream) { fclose(stream); }

static bool looks_binary(const char *bytes, int size) {
    int controls = 0;
    for (int i = 0; i < MIN(size, 512); i++) controls += bytes[i] > 0 && bytes[i] < 8;
    return controls > 2 && memchr(bytes, 0, (size_t)size) && !starts_with(bytes, "\xff\xfe") &&
           !starts_with(bytes, "\xfe\xff");
}

const char *input_text(Inputs *inputs, InputPath file, int limit_mb) {
    check_bounds(inputs, file);
    EACH (known, inputs->files)
        if (known->text && same(known->path, file.path)) return known->text;
    check_file(inputs, file, file.trusted);

    Arena *scratch = arena_child(inputs->arena);
    void **stream = arena_defer(scratch, close_stream);
    *stream = fopen(file.path, "rbe");
    if (!*stream) reject_unreadable(inputs, file.path);
    Builder bytes = {0};
    char chunk[16384];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, *stream)) > 0;) {
        append_bytes(scratch, &bytes, chunk, size);
        if (looks_binary(bytes.at, bytes.count))
            reject(scratch, SV_INPUT,
                   "%s is not text. The shader comes first, and pictures or sound after it",
                   file.path);
        if ((size_t)bytes.count > (size_t)limit_mb * MEGABYTE)
            reject(scratch, SV_INPUT, "%s is larger than the limit of %d MB", file.path, limit_mb);
    }
    if (ferror(*stream)) reject_unreadable(inputs, file.path);
    const char *text = input_add_text(inputs, file.path, built(&bytes), (size_t)bytes.count);
    inputs->files.at[inputs->files.count - 1].on_disk = true;
    arena_free(scratch);
    return text;
}
