/* Threads that share out numbered tasks. */
#pragma once

#include "base/log.h"

typedef struct Pool Pool;

/* `worker` counts from 0, and no two running tasks have the same. A task fails through the log. */
typedef void PoolTask(void *context, int task, int worker);

/* The threads' stacks are deep enough for a shader's code, and for compiling it. */
Pool *pool_open(Log *log, int threads);
/* Runs the tasks from 0 to `count` - 1, and starts none after the job has failed. Meanwhile it
 * watches for a cancellation or a time-out, which a long task sees in the log's status. With no
 * pool they run on this thread. Returns may_continue(). */
bool pool_run(Pool *pool, Log *log, int count, PoolTask *task, void *context);
/* 1 for no pool. */
int pool_workers(const Pool *pool);
void pool_close(Pool *pool);
