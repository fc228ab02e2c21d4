/* The signals that ask the command to stop. */
#pragma once

#include <stdbool.h>

enum { EXIT_SIGNAL = 128 };

/* Turns a closed pipe and a file size limit into failed writes. Workers inherit this. */
void signals_ignore_write_failures(void);
/* From here on a request to stop is noted, and the caller must act on it. */
void signals_catch(void);
/* The first such signal, or 0. */
int stop_signal(void);
/* A second Ctrl-C means "now". Schedulers repeat SIGTERM and mean no such thing. */
bool stop_is_urgent(void);
/* Says which signal stopped the command, and returns the exit code for it. */
int say_stopped(void);
