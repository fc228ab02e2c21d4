/* Hashes, as hexadecimal text. Stored formats hold them, so the algorithms never change. */
#pragma once

#include "base/log.h"

enum { DIGEST_SIZE = 65 };

/* SHA-256. */
bool digest_text(Log *log, const char *text, char hex[DIGEST_SIZE]);
/* The same, of a text followed by any bytes. */
bool digest_bytes(Log *log, const char *text, const void *bytes, size_t size,
                  char hex[DIGEST_SIZE]);
/* MurmurHash3, which keeps up with a disk. An unreadable file gives "". */
bool digest_file(Log *log, const char *path, char hex[DIGEST_SIZE]);

typedef struct {
    int64_t position;
    const char *bytes;
    size_t size;
} Patch;
/* The same of an open file, as if the patch had been written into it. */
bool digest_patched(Log *log, int fd, Patch patch, char hex[DIGEST_SIZE]);
