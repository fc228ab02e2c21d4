/* A draw cannot be interrupted and a driver can crash, so jobs run in worker processes. The
 * supervisor hands them tasks, stops them on a signal or a time-out, and cleans up after them. */
#pragma once

#include "process/channel.h"
#include "support/named_values.h"

#include <shadervid.h>
#include <sys/types.h>

typedef struct {
    Action action;
    Settings settings;
    const char *source, *source_name; /* the shader as text, in place of a "shader" setting */
    size_t source_size;
    bool same_job;              /* carry on with the worker's last job, if it still has it */
    int64_t frame;              /* for ACTION_FRAME */
    double timeout;             /* seconds; 0 is none */
    sv_event_handler *listener; /* may be NULL */
} Task;

typedef struct {
    int status;  /* an exit code */
    char *error; /* NULL after a success */
    Settings facts;
    Strings inputs, outputs, warnings;
    Buffer pixels;
    double seconds;
} Outcome;

/* Starts as all zeros. Its process is made when it is needed, and again after one is lost. */
typedef struct {
    bool busy, has_outcome;
    Outcome outcome; /* fills up while the worker is busy */

    pid_t process;
    Channel channel;
    Strings temporaries;
    sv_event_handler *listener;
    double began, timeout, grace, kill_at;
    int stop_status; /* why it was asked to stop, or 0 */
} Worker;

void worker_begin(Worker *worker, const Task *task);
/* Serves the busy workers for at most `seconds`. Returns sooner when one has news, when a signal
 * comes, or when `other_file` can be read; that may be -1. */
void workers_serve(Worker *workers, size_t count, int other_file, double seconds);
/* Hands the outcome over to the caller. */
Outcome worker_collect(Worker *worker);
/* Begins a task, waits for it, and frees its settings. */
Outcome worker_run(Worker *worker, Task *task);
/* Ends the process, at once if it is busy. The worker may be used again. */
void worker_dismiss(Worker *worker);

/* Runs a task in a worker of its own, and says the error if there is one. */
Outcome run_alone(Task *task);
/* Frees the outcome, and returns its status. */
int outcome_close(Outcome *outcome);
