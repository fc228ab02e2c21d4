/* A draw cannot be interrupted and a driver can crash, so jobs run in worker processes. The
 * supervisor hands them tasks, stops them on a signal or a time-out, and cleans up after them. */
#pragma once

#include "process/channel.h"
#include "process/outcome.h"
#include "process/task.h"
#include "process/temporaries.h"

#include <sys/types.h>

/* Starts as all zeros. Its process is made when it is needed, and again after one is lost. */
typedef struct {
    bool busy, has_outcome;
    Outcome outcome; /* fills up while the worker is busy */

    pid_t process;
    Channel channel;
    Temporaries temporaries;
    sv_event_handler *listener;
    double began, timeout, spent, grace, kill_at;
    int stop_status; /* why it was asked to stop, or 0 */
} Worker;

/* Hands the task over, and frees it. */
void worker_begin(Worker *worker, Task *task);
/* Serves the busy workers for at most `seconds`. Returns sooner when one has news, when a signal
 * comes, or when `other_file` can be read; that may be -1. */
void workers_serve(Worker *workers, int count, int other_file, double seconds);
/* Hands the outcome over to the caller. */
Outcome worker_collect(Worker *worker);
/* Begins a task and waits for it. */
Outcome worker_run(Worker *worker, Task *task);
/* Ends the process, at once if it is busy. The worker may be used again. */
void worker_dismiss(Worker *worker);

/* Runs a task in a worker of its own, and says the error if there is one. */
Outcome run_alone(Task *task);
