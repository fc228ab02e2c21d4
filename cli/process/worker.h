/* The worker process: the only place where the library draws, decodes or encodes. */
#pragma once

#include <sys/types.h>

/* Serves jobs until the socket closes. Call it in a new child, with every signal blocked.
 * SIGTERM cancels the job at hand and all later ones. */
_Noreturn void worker_main(int socket, pid_t supervisor);
