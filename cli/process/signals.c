#include "process/signals.h"

#include "console/console.h"

#include <signal.h>

static volatile sig_atomic_t first_signal, interrupts;

static void note_signal(int number) {
    if (!first_signal) first_signal = number;
    if (number == SIGINT && interrupts < 2) interrupts = interrupts + 1;
}

void signals_ignore_write_failures(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_catch(void) {
    struct sigaction action = {.sa_handler = note_signal}, hangup;
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    const bool under_nohup = sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(SIGHUP, &action, NULL);
    signal(SIGCHLD, SIG_DFL); /* were it inherited as ignored, a crash would leave no status */
}

int stop_signal(void) { return first_signal; }

bool stop_is_urgent(void) { return interrupts > 1; }

int say_stopped(void) {
    return say_error(EXIT_SIGNAL + first_signal, "stopped by signal %d (%s)", first_signal,
                     strsignal(first_signal));
}
