/* The record by which --resume knows a sequence's finished frames. docs/stored-formats.md gives
 * its form, which every later release must read. */
#pragma once

#include "output/plan.h"

typedef struct Journal Journal;

/* Starts one, or reads what an earlier run left and checks each frame's file against it. */
Journal *journal_open(const Destination *target);
/* Whether an earlier run finished the frame. */
bool journal_has(const Journal *journal, int64_t number);
/* Records a frame whose file has been published. Safe from any thread. */
bool journal_add(Journal *journal, int64_t number);
/* Accepts NULL. */
void journal_close(Journal *journal);

/* Refusals that --resume shares between sequences and videos. `path` is where the work lies. */
bool fail_other_job(Log *log, const char *path);
bool fail_later_release(Log *log, sv_status status, const char *path);
/* Keeps other runs out for as long as `fd` is open. */
bool lock_work(Log *log, int fd, const char *path);
