/* Where encoded bytes go. What stands behind it, and when that gets its name, is the caller's. */
#pragma once

#include "base/log.h"

#include <sys/types.h>

typedef struct {
    Log *log;
    const char *name; /* for messages */
    bool is_stream;   /* it can only be written from start to end, and never read */
    void *file;
    /* Both record their own failures. A read returns its length, which is 0 at the end, or -1. */
    bool (*write_at)(void *file, int64_t position, const void *bytes, size_t size);
    ssize_t (*read_at)(void *file, int64_t position, void *bytes, size_t size);
} ByteStore;
