/* Paths and files. A function that returns false leaves the reason in errno. */
#pragma once

#include "support/strings.h"

/* The part after the last slash. */
const char *base_name(const char *path);
/* The part after the base name's last dot, or "". */
const char *extension_of(const char *path);
/* The caller frees what these return. */
char *without_extension(const char *path);
/* An absolute path with no ".", ".." or symbolic link in it, whether or not the file exists. */
char *canonical_path(const char *path);

bool file_exists(const char *path);
bool is_folder(const char *path);
/* These two fail with EFBIG past `limit` bytes. */
bool read_all(int file, size_t limit, Buffer *content);
bool read_file(const char *path, size_t limit, Buffer *content);
bool write_all(int file, const void *bytes, size_t size);
/* Makes the missing folders, and replaces the file only once the new one is whole. */
bool write_file(const char *path, const Buffer *content);
