/* Whole files, in and out. A function that returns false leaves the reason in errno. */
#pragma once

#include "base/ledger.h"
#include "base/path.h"
#include "support/strings.h"

/* These two fail with EFBIG past `limit` bytes; the first also with ETIMEDOUT after `seconds`,
 * unless that is 0. */
bool read_all(Arena *arena, int file, int limit, double seconds, Builder *content);
bool read_file(Arena *arena, const char *path, int limit, Builder *content);
bool write_all(int file, const void *bytes, size_t size);
/* Makes the missing folders, and replaces the file only once the new one is whole. It keeps its
 * mode. */
bool write_file(const char *path, const Builder *content);

/* Names, in `lasting` unless an arena is given. */

const char *with_slash(const char *folder);
/* The way from a folder to a path. Both are resolved, and the folder ends with a slash. */
const char *path_from(const char *folder, const char *path);
/* A claim's one file, or each of its frames' files in order. */
Strings files_of(Arena *arena, const Claim *claim);
const char *first_file_of(const Claim *claim);
