#include "device/native/cache/cache.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A key's first digit picks one of 16 shelves, so that making room reads a short list. */
enum { SHELF_BYTES = (LIMIT_CACHE_MB / 16) << 20, DISK_BLOCK = 4096 };

CacheKey cache_key(Arena *arena, const char *maker, Bytes input) {
    CacheKey key;
    if (!digest_bytes(arena->log, maker, input.at, input.size, key.hex)) arena_escape(arena);
    return key;
}

/* NULL if there is to be no cache. */
static const char *shelf_of(Arena *arena, const CacheKey *key) {
    const char *own = getenv("SHADERVID_CACHE"), *shared = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    const char *folder = own                        ? own
                         : shared && *shared == '/' ? text_format(arena, "%s/shadervid", shared)
                         : home && *home == '/' ? text_format(arena, "%s/.cache/shadervid", home)
                                                : "";
    return *folder ? text_format(arena, "%s/%c/", folder, *key->hex) : NULL;
}

static void close_file(void *file) { fclose(file); }

Bytes cache_find(Arena *arena, const CacheKey *key) {
    const char *shelf = shelf_of(arena, key);
    if (!shelf) return (Bytes){0};
    void **owner = arena_defer(arena, close_file);
    const int fd = open(path_join(arena, shelf, key->hex), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FILE *file = *owner = fd < 0 ? NULL : fdopen(fd, "rb");
    if (!file && fd >= 0) close(fd);
    /* An entry may be machine code, so nobody else must have had a way to write it. */
    struct stat facts;
    if (!file || fstat(fd, &facts) != 0 || facts.st_uid != geteuid() ||
        facts.st_mode & (S_IWGRP | S_IWOTH) || facts.st_size < DIGEST_SIZE ||
        facts.st_size > SHELF_BYTES)
        return (Bytes){0};
    const size_t size = (size_t)facts.st_size;
    char *stored = arena_alloc(arena, size);
    const Bytes entry = {stored + DIGEST_SIZE, size - DIGEST_SIZE};
    if (fread(stored, 1, size, file) != size ||
        memcmp(stored, cache_key(arena, key->hex, entry).hex, DIGEST_SIZE) != 0)
        return (Bytes){0};
    futimens(fd, NULL);
    return entry;
}

typedef struct {
    const char *path;
    time_t used;
    size_t size;
} Entry;

static int newest_first(const void *a, const void *b) {
    const time_t first = ((const Entry *)a)->used, second = ((const Entry *)b)->used;
    return (first < second) - (first > second);
}

/* Only files named as ours are touched, since the folder may have been chosen by hand. */
static void make_room(Arena *arena, const char *shelf, size_t wanted) {
    const Strings names = path_list(arena, shelf);
    LIST(Entry) entries = {0};
    EACH (name, names) {
        struct stat facts;
        const char *path = path_join(arena, shelf, *name);
        if (strspn(*name, "0123456789abcdef") == DIGEST_SIZE - 1 && lstat(path, &facts) == 0)
            PUSH(arena, entries, (Entry){path, facts.st_mtime, (size_t)facts.st_size + DISK_BLOCK});
    }
    if (entries.count) qsort(entries.at, (size_t)entries.count, sizeof *entries.at, newest_first);
    EACH (entry, entries)
        if ((wanted += entry->size) > SHELF_BYTES) unlink(entry->path);
}

static void make_folders(Arena *arena, const char *folder) {
    for (const char *end = folder; (end = strchr(end + 1, '/'));)
        mkdir(text_slice(arena, folder, (size_t)(end - folder)), S_IRWXU);
}

void cache_keep(Arena *arena, const CacheKey *key, Bytes entry) {
    const char *shelf = shelf_of(arena, key);
    if (!shelf || entry.size + DISK_BLOCK > SHELF_BYTES) return;
    const CacheKey sum = cache_key(arena, key->hex, entry);
    const char *path = path_join(arena, shelf, key->hex);
    char *temporary = text_format(arena, "%s.XXXXXX", path);
    make_folders(arena, shelf);
    make_room(arena, shelf, entry.size + DISK_BLOCK);
    const int fd = mkostemp(temporary, O_CLOEXEC);
    if (fd < 0) return;
    const bool written = write(fd, sum.hex, DIGEST_SIZE) == DIGEST_SIZE &&
                         write(fd, entry.at, entry.size) == (ssize_t)entry.size;
    if (close(fd) != 0 || !written || rename(temporary, path) != 0) unlink(temporary);
}
