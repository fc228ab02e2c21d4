#include "base/digest.h"

#include <fcntl.h>
#include <libavutil/hash.h>
#include <unistd.h>

static struct AVHashContext *begin(Log *log, const char *algorithm) {
    struct AVHashContext *hash = NULL;
    if (av_hash_alloc(&hash, algorithm) < 0) {
        fail_memory(log);
        return NULL;
    }
    av_hash_init(hash);
    return hash;
}

static void end(struct AVHashContext *hash, char hex[DIGEST_SIZE]) {
    av_hash_final_hex(hash, (uint8_t *)hex, DIGEST_SIZE);
    av_hash_freep(&hash);
}

bool digest_text(Log *log, const char *text, char hex[DIGEST_SIZE]) {
    return digest_bytes(log, text, "", 0, hex);
}

bool digest_bytes(Log *log, const char *text, const void *bytes, size_t size,
                  char hex[DIGEST_SIZE]) {
    struct AVHashContext *hash = begin(log, "SHA256");
    if (!hash) return false;
    av_hash_update(hash, (const uint8_t *)text, strlen(text));
    av_hash_update(hash, bytes, size);
    end(hash, hex);
    return true;
}

bool digest_patched(Log *log, int fd, Patch patch, char hex[DIGEST_SIZE]) {
    struct AVHashContext *hash = begin(log, "murmur3");
    if (!hash) return false;
    const int64_t patch_end = patch.position + (int64_t)patch.size;
    uint8_t chunk[65536];
    ssize_t size;
    for (int64_t start = 0; (size = pread(fd, chunk, sizeof chunk, start)) > 0; start += size) {
        for (int64_t at = MAX(start, patch.position);
             patch.size && at < MIN(start + size, patch_end); at++)
            chunk[at - start] = (uint8_t)patch.bytes[at - patch.position];
        av_hash_update(hash, chunk, (size_t)size);
    }
    end(hash, hex);
    if (size < 0) hex[0] = 0;
    return true;
}

bool digest_file(Log *log, const char *path, char hex[DIGEST_SIZE]) {
    hex[0] = 0;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return true;
    const bool digested = digest_patched(log, fd, (Patch){0}, hex);
    close(fd);
    return digested;
}
