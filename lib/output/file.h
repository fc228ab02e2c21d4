/* A file being written. It has no name, or a hidden one, until it is whole and published.
 * Stdout, pipes and devices are streams, and are written directly. */
#pragma once

#include "encode/store.h"

#include <limits.h>
#include <sys/types.h>

typedef struct {
    Log *log;
    int fd;
    bool is_stream, keeps_existing;
    int64_t position, size; /* the position may be set, except in a stream */
    char name[PATH_MAX];    /* for messages */
    char path[PATH_MAX];    /* with symbolic links followed */
    char temporary[PATH_MAX];
    char former[PATH_MAX]; /* where the file that it replaces waits, while that may be undone */
} OutFile;

bool file_is_stream(const char *name);
/* Fails if `name` exists. */
bool file_check_absent(Log *log, const char *name);
/* Whether a plain file has just this text. */
bool file_holds(const char *name, const char *text);

/* "-" is stdout. Missing folders are made. */
OutFile *file_create(Log *log, const char *name, bool keep_existing);
/* Working space near `output`, which is never published. */
OutFile *file_create_scratch(const OutFile *output);
/* Opens a file in place, for reading and for adding to its end. */
OutFile *file_open_in_place(Log *log, const char *name);

bool file_write(OutFile *file, const void *bytes, size_t size);
/* Returns the number of bytes read, which is short only at the end, or -1. */
ssize_t file_read_at(OutFile *file, int64_t position, void *bytes, size_t size);
/* The file as encoders write to it. */
ByteStore file_store(OutFile *file);
/* Waits until the bytes are on disk. Some file systems report a full disk only now. */
bool file_sync(OutFile *file);
/* Gives a synced file its name. */
bool file_publish(OutFile *file);
/* The same for several. If one fails, the files that the others replaced are put back. */
bool files_publish(OutFile *const *files, int count);
/* Drops a file that was not published. Accepts NULL. */
void file_close(OutFile *file);
