/* The ways in which a media file is refused. Each records the failure and returns false. */
#pragma once

#include "base/log.h"

bool fail_unreadable(Log *log, const char *path, int error_number);
/* `code` is FFmpeg's. */
bool fail_decoding(Log *log, const char *path, int code);
/* `doing` goes in "cannot ... PATH". */
bool fail_filtering(Log *log, const char *path, const char *doing, int code);
/* For a whole file. `kind` goes in "PATH is ...". */
bool fail_unsupported(Log *log, const char *path, const char *kind);
bool fail_damaged(Log *log, const char *path, const char *reason);
bool fail_cut_off(Log *log, const char *path, const char *evidence);
/* For damage that FFmpeg reads past. */
void warn_damaged(Log *log, const char *path);
void warn_cut_in_packet(Log *log, const char *path);
/* True, with nothing recorded, if a picture of this size is within the limits. */
bool check_picture_size(Log *log, const char *path, int64_t width, int64_t height);
