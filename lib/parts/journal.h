/* The record by which --resume knows a sequence's finished frames. docs/farm.md gives
 * its form, which every later release must read. */
#pragma once

#include "output/plan.h"

typedef struct Journal Journal;

enum { JOURNAL_PATH_SIZE = 2 * PATH_MAX };
void journal_path(const Destination *destination, char path[JOURNAL_PATH_SIZE]);

/* The renderer that began the output's journal, or "" if that is of version 1. NULL if there is
 * none, or if it belongs to another job. */
const char *journal_renderer(Arena *arena, const Destination *destination);

/* Starts one, or reads what an earlier run left and checks each frame's file against it. */
Journal *journal_open(const Destination *destination);
/* Whether an earlier run finished the frame. */
bool journal_has(const Journal *journal, int64_t number);
/* Records a frame whose file has been published. Safe from any thread. */
bool journal_add(Journal *journal, int64_t number);
/* Accepts NULL. */
void journal_close(Journal *journal);
