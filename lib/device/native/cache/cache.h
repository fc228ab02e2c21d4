/* Keeps what is slow to work out in the user's cache folder, from run to run.
 *
 * An entry appears whole, by a rename, and carries its own checksum. One that is missing, damaged
 * or someone else's is only a miss, and so is any failure to read or write. */
#pragma once

#include "base/arena.h"
#include "base/digest.h"

typedef struct {
    const char *at;
    size_t size;
} Bytes;

typedef struct {
    char hex[DIGEST_SIZE];
} CacheKey;

/* `maker` names what turns the input into the entry, with its version and settings. */
CacheKey cache_key(Arena *arena, const char *maker, Bytes input);
/* `at` is NULL for a miss. */
Bytes cache_find(Arena *arena, const CacheKey *key);
void cache_keep(Arena *arena, const CacheKey *key, Bytes entry);
