#include "base/digest.h"

#include <libavutil/hash.h>
#include <stdio.h>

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
    struct AVHashContext *hash = begin(log, "SHA256");
    if (!hash) return false;
    av_hash_update(hash, (const uint8_t *)text, strlen(text));
    end(hash, hex);
    return true;
}

bool digest_file(Log *log, const char *path, char hex[DIGEST_SIZE]) {
    struct AVHashContext *hash = begin(log, "murmur3");
    if (!hash) return false;
    FILE *file = fopen(path, "rbe");
    uint8_t chunk[65536];
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        av_hash_update(hash, chunk, size);
    end(hash, hex);
    if (!file || ferror(file)) hex[0] = 0;
    if (file) fclose(file);
    return true;
}
