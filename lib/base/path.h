/* File names. */
#pragma once

#include "base/arena.h"

#include <limits.h>

/* The part after the last slash. */
const char *path_name(const char *path);
/* What follows the name's last dot, or "". */
const char *path_extension(const char *path);
/* The name less its extension. */
const char *path_stem(Arena *arena, const char *path);
/* The part up to and including the last slash; "" for the current folder. */
const char *path_folder(Arena *arena, const char *path);
/* With slashes for the backslashes of a name that was written on Windows. */
const char *path_with_slashes(Arena *arena, const char *path);
/* `path` as seen from `folder`. An absolute path or a URL comes back as it is. */
const char *path_join(Arena *arena, const char *folder, const char *path);
/* The absolute path with no link, "." or ".." in it, whether or not the file exists. */
const char *path_resolve(Arena *arena, const char *path);
/* Follows the symbolic links that the path's last part leads through, even to a file that is yet to
 * be made. False, with the reason in errno, if they are too many or too long. */
bool path_follow_links(char path[PATH_MAX]);
/* The one rule for an output that the user did not name: STEM[.SHARD].EXTENSION. 0 is no shard. */
const char *path_of_default_output(Arena *arena, const char *stem, int shard,
                                   const char *extension);
/* Where temporary files go: TMPDIR, or else /tmp. */
const char *path_of_scratch_folder(void);
bool path_is_url(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
/* A plain one: no pipe or device. */
bool path_is_file(const char *path);
bool paths_are_one_file(const char *a, const char *b);
/* The names in a folder, in natural order (2 before 10). Empty if it cannot be read. */
Strings path_list(Arena *arena, const char *folder);
