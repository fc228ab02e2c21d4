/* How the library reports. A function that can fail returns false or NULL after fail() has
 * recorded why. The first failure of a call is the one kept. Safe from any thread. */
#pragma once

#include "base/diagnostics.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>

/* Where a render's time goes, for the verbose log. */
typedef enum {
    STAGE_COMPILING,
    STAGE_SHADING,
    STAGE_REFINING,
    STAGE_READING,
    STAGE_CONVERTING,
    STAGE_ENCODING,
    STAGE_COUNT
} Stage;

enum { MESSAGE_SIZE = 4096, WARNINGS_REMEMBERED = 256 };

typedef struct {
    pthread_mutex_t lock; /* guards all that is not atomic */
    sv_event_handler *handler;
    void *user;
    _Atomic sv_status status;
    char message[MESSAGE_SIZE];
    uint64_t warned[WARNINGS_REMEMBERED]; /* hashes, so that nothing is said twice */
    int warning_count;
    Diagnostics
        *diagnostics; /* if not NULL, gets the call's warnings, repeats of an earlier call's too */
    const char *blamed; /* see log_blame() */
    bool strict;        /* a warning is a failure */
    bool is_muted;      /* warnings are dropped */
    atomic_bool cancelled;
    double deadline, timeout; /* a timeout of 0 is none */
    double seconds[STAGE_COUNT];
} Log;

void log_init(Log *log);
/* Forgets the last call's failure and starts the clock for the next. */
void log_restart(Log *log, bool strict, double timeout);
void log_destroy(Log *log);

/* Until the next call, failures and warnings start with this place, unless they name their own.
 * It is that of the pragma whose setting is being acted on, or NULL. */
void log_blame(Log *log, const char *where);

VPRINTF(3) void log_failure_v(Log *log, sv_status status, const char *format, va_list args);
PRINTF(3) void log_failure(Log *log, sv_status status, const char *format, ...);
/* A macro, so that compilers and analysers see that it is false. */
#define fail(...) (log_failure(__VA_ARGS__), failed())
static inline bool failed(void) { return false; }
static inline bool fail_memory(Log *log) { return fail(log, SV_DEVICE, "out of memory"); }

/* `kind` is the status that the warning becomes under --strict. */
PRINTF(3) void warn(Log *log, sv_status kind, const char *format, ...);
/* A warning that --strict lets pass. It is for a run that does what release 1.0.0 promised of it,
 * and for what may differ the second time. */
PRINTF(2) void advise(Log *log, const char *format, ...);
PRINTF(2) void detail(Log *log, const char *format, ...);
void log_event(Log *log, sv_event event);

/* False once the job has failed, was cancelled or is out of time. */
bool may_continue(Log *log);

/* Zeroed memory for free(), or NULL with the failure recorded. */
void *allocate(Log *log, size_t count, size_t size);

double clock_seconds(void);
/* Charges the time since `since` to a stage, and returns the present time. */
double log_time(Log *log, Stage stage, double since);
