/* Whole files, in and out. A function that returns false leaves the reason in errno. */
#pragma once

#include "base/path.h"
#include "support/strings.h"

/* These two fail with EFBIG past `limit` bytes; the first also with ETIMEDOUT after `seconds`,
 * unless that is 0. */
bool read_all(Arena *arena, int file, int limit, double seconds, Builder *content);
bool read_file(Arena *arena, const char *path, int limit, Builder *content);
bool write_all(int file, const void *bytes, size_t size);
/* Makes the missing folders, and replaces the file only once the new one is whole. */
bool write_file(const char *path, const Builder *content);
