#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *extension_of(const char *path) {
    const char *dot = strrchr(base_name(path), '.');
    return dot ? dot + 1 : "";
}

char *without_extension(const char *path) {
    const char *dot = strrchr(base_name(path), '.');
    return dot ? format("%.*s", (int)(dot - path), path) : copy(path);
}

char *canonical_path(const char *path) {
    char *whole = realpath(path, NULL);
    if (whole) return whole;
    whole = realpath(*path == '/' ? "/" : ".", NULL);
    if (!whole) return copy(path);
    Strings parts = strings_split(path, '/');
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.at[i];
        char *slash = strrchr(whole, '/');
        if (same(part, "..") && slash) {
            slash[slash == whole] = 0;
        } else if (*part && !same(part, ".")) {
            char *longer = format("%s/%s", same(whole, "/") ? "" : whole, part);
            free(whole);
            whole = realpath(longer, NULL);
            if (!whole) whole = copy(longer);
            free(longer);
        }
    }
    strings_free(&parts);
    return whole;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool read_all(int file, size_t limit, Buffer *content) {
    char block[16384];
    for (;;) {
        const ssize_t size = read(file, block, sizeof block);
        if (size < 0 && errno == EINTR) continue;
        if (size < 0) return false;
        append_bytes(content, block, (size_t)size);
        if (size == 0) return true;
        if (content->size > limit) {
            errno = EFBIG;
            return false;
        }
    }
}

bool read_file(const char *path, size_t limit, Buffer *content) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    const bool is_whole = read_all(file, limit, content);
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

static bool write_and_close(const char *path, int flags, const Buffer *content) {
    const int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (file < 0) return false;
    const bool written = write_all(file, content->at, content->size);
    return close(file) == 0 && written;
}

/* A failure here shows itself, with a better reason, when the file is opened. */
static void make_folders_for(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        (void)mkdir(path, 0777);
        *slash = '/';
    }
}

bool write_file(const char *path, const Buffer *content) {
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return write_and_close(path, 0, content);
    char *target = canonical_path(path), *temporary = format("%s.%d.tmp", target, getpid());
    make_folders_for(target);
    const bool written = write_and_close(temporary, O_CREAT | O_TRUNC | O_NOFOLLOW, content) &&
                         rename(temporary, target) == 0;
    const int reason = errno;
    if (!written) (void)unlink(temporary);
    free(target);
    free(temporary);
    errno = reason;
    return written;
}
