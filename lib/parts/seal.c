#include "parts/seal.h"

#include "parts/label.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

/* Room for both copies of the label that QuickTime keeps side by side. */
enum { WINDOW_SIZE = 2 * LABEL_SIZE };

/* Both containers keep a tag as plain text. Returns -1 if it is not there. */
static int64_t find_text(int fd, const char *text) {
    char chunk[65536];
    const ssize_t length = (ssize_t)strlen(text);
    ssize_t size;
    for (int64_t start = 0; (size = pread(fd, chunk, sizeof chunk, start)) >= length;
         start += size - length + 1) {
        const char *found = memmem(chunk, (size_t)size, text, (size_t)length);
        if (found) return start + (found - chunk);
    }
    return -1;
}

/* The patch, kept in `window`, that turns the label's sum `from` into `to`. Empty if it has none.
 */
static Patch change_sum(int fd, const char *from, const char *to, char window[WINDOW_SIZE]) {
    char field[sizeof SUM_FIELD NO_SUM];
    snprintf(field, sizeof field, SUM_FIELD "%s", from);
    const int64_t position = find_text(fd, field);
    const ssize_t got = position < 0 ? 0 : pread(fd, window, WINDOW_SIZE, position);
    const size_t size = (size_t)MAX(got, 0);
    for (char *at = window;
         (at = memmem(at, size - (size_t)(at - window), field, sizeof field - 1)); at++)
        memcpy(at + sizeof SUM_FIELD - 1, to, sizeof NO_SUM - 1);
    return (Patch){position, window, size};
}

bool seal_part(OutFile *file) {
    if (file->is_stream) return true;
    char sum[DIGEST_SIZE], window[WINDOW_SIZE];
    if (!digest_patched(file->log, file->fd, (Patch){0}, sum)) return false;
    const Patch patch = *sum ? change_sum(file->fd, NO_SUM, sum, window) : (Patch){0};
    if (!patch.size) return fail(file->log, SV_OUTPUT, "cannot read back %s", file->name);
    file->position = patch.position;
    return file_write(file, patch.bytes, patch.size);
}

bool seal_is_intact(Log *log, const char *path, const char *sum) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return false;
    char found[DIGEST_SIZE], window[WINDOW_SIZE];
    const bool intact =
        digest_patched(log, fd, change_sum(fd, sum, NO_SUM, window), found) && same(found, sum);
    close(fd);
    return intact;
}
