#include "support/files.h"

#include "base/pattern.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_ready_by(int file, double deadline) {
    for (double left; (left = deadline - clock_seconds()) > 0;)
        if (poll(&(struct pollfd){file, POLLIN, 0}, 1, (int)(1000 * MIN(left, 1)) + 1) > 0)
            return true;
    errno = ETIMEDOUT;
    return false;
}

bool read_all(Arena *arena, int file, int limit, double seconds, Builder *content) {
    const double deadline = clock_seconds() + seconds;
    char block[16384];
    for (;;) {
        if (seconds > 0 && !is_ready_by(file, deadline)) return false;
        const ssize_t size = read(file, block, sizeof block);
        if (size < 0 && errno == EINTR) continue;
        if (size < 0) return false;
        append_bytes(arena, content, block, (size_t)size);
        if (size == 0) return true;
        if (content->count > limit) {
            errno = EFBIG;
            return false;
        }
    }
}

bool read_file(Arena *arena, const char *path, int limit, Builder *content) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    const bool is_whole = read_all(arena, file, limit, 0, content);
    (void)close(file);
    return is_whole;
}

bool write_all(int file, const void *bytes, size_t size) {
    for (const char *at = bytes; size;) {
        const ssize_t written = write(file, at, size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        at += written;
        size -= (size_t)written;
    }
    return true;
}

/* `file` is -1 if it could not be opened. Pipes and devices cannot be synced. */
static bool write_and_close(int file, const Builder *content) {
    if (file < 0) return false;
    const bool written = write_all(file, content->at, (size_t)content->count) &&
                         (fsync(file) == 0 || errno == EINVAL);
    return close(file) == 0 && written;
}

/* A failure here shows itself, with a better reason, when the file is opened. */
static void make_folders_for(const char *file) {
    char *path = text_copy(lasting, file);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        (void)mkdir(path, 0777);
        *slash = '/';
    }
}

bool write_file(const char *path, const Builder *content) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_and_close(open(path, O_WRONLY | O_CLOEXEC), content);
    const char *target = path_resolve(lasting, path),
               *temporary = text_format(lasting, "%s.%d.tmp", target, getpid());
    make_folders_for(target);
    const int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    /* File systems that have no modes refuse this, and lose nothing by it. */
    if (file >= 0 && exists) (void)fchmod(file, old.st_mode & 0777);
    const bool written = write_and_close(file, content) && rename(temporary, target) == 0;
    const int reason = errno;
    if (!written) (void)unlink(temporary);
    errno = reason;
    return written;
}

const char *with_slash(const char *folder) {
    return text_format(lasting, "%s%s", folder, *path_name(folder) ? "/" : "");
}

const char *path_from(const char *folder, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == folder[i]; i++)
        if (path[i] == '/') shared = i + 1;
    Builder way = {0};
    for (const char *at = folder + shared; *at; at++)
        if (*at == '/') append(lasting, &way, "../");
    append(lasting, &way, path + shared);
    return way.at;
}

Strings files_of(Arena *arena, const Claim *claim) {
    Strings files = {0};
    if (!claim->frames.count) {
        PUSH(arena, files, claim->path);
        return files;
    }
    const Pattern pattern = pattern_parse(arena, claim->path);
    char path[PATH_MAX];
    EACH (run, claim->frames)
        for (int64_t i = 0; i < run->count; i++) {
            pattern_expand(&pattern, run->first + i * run->step, path);
            PUSH(arena, files, text_copy(arena, path));
        }
    return files;
}

const char *first_file_of(const Claim *claim) {
    if (!claim->frames.count) return claim->path;
    const Pattern pattern = pattern_parse(lasting, claim->path);
    char path[PATH_MAX];
    pattern_expand(&pattern, frames_at(claim->frames, 0), path);
    return text_copy(lasting, path);
}
