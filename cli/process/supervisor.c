#include "process/supervisor.h"

#include "console/console.h"
#include "process/signals.h"
#include "process/temporaries.h"
#include "process/worker.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Seconds between asking a worker to stop and killing it. Under --resume it has an encoder to
 * flush, and Slurm allows 30 s for that. */
static const double GRACE = 1, GRACE_TO_SAVE_WORK = 20;
static const double GRACE_TO_EXIT = 10;
/* The longest that a deadline, or a signal that came just before poll(), goes unnoticed. */
static const double TICK = 0.05;

static bool spawn(Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
    signals_catch();
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t supervisor = getpid(), child = fork();
    (void)close(ends[child == 0 ? 0 : 1]);
    if (child == 0) worker_main(ends[1], supervisor);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (child < 0) {
        (void)close(ends[0]);
        return false;
    }
    worker->process = child;
    worker->channel = (Channel){.socket = ends[0]};
    return true;
}

/* Returns the wait status. A process that has already ended keeps its own. */
static int kill_and_clean(Worker *worker) {
    int status = 0;
    (void)kill(worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) continue;
    /* It may have announced a file just before the end. */
    do {
        for (Message message; channel_take(&worker->channel, &message);)
            if (message.kind == MESSAGE_EVENT && message.code == SV_EVENT_TEMPORARY)
                temporaries_add(&worker->temporaries, message.name);
    } while (channel_receive(&worker->channel));
    temporaries_delete(&worker->temporaries);
    channel_close(&worker->channel);
    worker->process = 0;
    return status;
}

/* Takes `error`. */
static void finish(Worker *worker, int status, char *error) {
    if (status == SV_CANCELLED) {
        status = worker->stop_status ? worker->stop_status : EXIT_SIGNAL + SIGTERM;
        free(error);
        error = status == SV_TIMEOUT
                    ? format("out of time after %g s; raise --timeout, or lower the size or "
                             "the samples",
                             worker->timeout)
                    : format("stopped by signal %d (%s)", status - EXIT_SIGNAL,
                             strsignal(status - EXIT_SIGNAL));
    }
    worker->busy = false;
    worker->has_outcome = true;
    worker->outcome.status = status;
    worker->outcome.error = error;
    worker->outcome.seconds = seconds_now() - worker->began;
}

static void lose(Worker *worker) {
    const int end = kill_and_clean(worker);
    if (worker->stop_status)
        finish(worker, SV_CANCELLED, NULL);
    else if (!WIFSIGNALED(end))
        finish(worker, SV_DEVICE, format("the renderer quit with status %d", WEXITSTATUS(end)));
    else if (WTERMSIG(end) == SIGKILL)
        finish(worker, SV_DEVICE,
               copy("the renderer was killed, perhaps for want of memory; try a smaller --size "
                    "or fewer --threads"));
    else
        finish(worker, SV_DEVICE,
               format("the renderer crashed (%s); try another --device, or --no-optimise",
                      strsignal(WTERMSIG(end))));
}

static bool send_job(const Channel *channel, const Task *task) {
    bool sent = channel_send(channel, (Message){.kind = MESSAGE_NEW_JOB});
    for (size_t i = 0; sent && i < task->settings.count; i++) {
        const Setting *setting = &task->settings.at[i];
        sent =
            channel_send(channel, (Message){.kind = MESSAGE_SET,
                                            .name = setting->name,
                                            .data = setting->value,
                                            .size = strlen(setting->value ? setting->value : "")});
    }
    if (!sent || !task->source) return sent;
    return channel_send(channel, (Message){.kind = MESSAGE_SOURCE,
                                           .name = task->source_name,
                                           .data = task->source,
                                           .size = task->source_size});
}

void worker_begin(Worker *worker, const Task *task) {
    const bool has_job = worker->process && task->same_job;
    outcome_close(&worker->outcome);
    strings_free(&worker->temporaries);
    worker->busy = true;
    worker->has_outcome = false;
    worker->listener = task->listener;
    worker->began = seconds_now();
    worker->timeout = task->timeout;
    worker->grace = settings_switch(&task->settings, "resume") ? GRACE_TO_SAVE_WORK : GRACE;
    worker->stop_status = 0;
    const Message run = {.kind = MESSAGE_RUN, .code = (int)task->action, .done = task->frame};
    if (!worker->process && !spawn(worker))
        finish(worker, SV_DEVICE, format("cannot start a process: %s", strerror(errno)));
    else if (!(has_job || send_job(&worker->channel, task)) || !channel_send(&worker->channel, run))
        lose(worker);
}

static void note_event(Worker *worker, const Message *message) {
    const sv_event event = {(sv_event_kind)message->code, message->name, message->done,
                            message->total};
    Outcome *outcome = &worker->outcome;
    if (event.kind == SV_EVENT_TEMPORARY) temporaries_add(&worker->temporaries, event.text);
    if (event.kind == SV_EVENT_INPUT) strings_add(&outcome->inputs, event.text);
    if (event.kind == SV_EVENT_OUTPUT) strings_add(&outcome->outputs, event.text);
    if (event.kind == SV_EVENT_WARNING) strings_add(&outcome->warnings, event.text);
    if (worker->listener) worker->listener(&event, NULL);
}

static void hear(Worker *worker) {
    if (!channel_receive(&worker->channel)) {
        lose(worker);
        return;
    }
    Outcome *outcome = &worker->outcome;
    for (Message message; worker->busy && channel_take(&worker->channel, &message);) {
        if (message.kind == MESSAGE_EVENT) note_event(worker, &message);
        if (message.kind == MESSAGE_FACT) settings_add(&outcome->facts, message.name, message.data);
        if (message.kind == MESSAGE_PIXELS)
            append_bytes(&outcome->pixels, message.data, message.size);
        if (message.kind == MESSAGE_DONE)
            finish(worker, message.code, message.code ? copy(message.name) : NULL);
    }
    /* It would cancel its next job too; and after a device's failure its driver is suspect. */
    const bool is_spent =
        worker->stop_status || outcome->status > EXIT_SIGNAL || outcome->status == SV_DEVICE;
    if (!worker->busy && is_spent) kill_and_clean(worker);
}

static void enforce_limits(Worker *worker) {
    const double now = seconds_now();
    const bool is_late = worker->timeout > 0 && now - worker->began > worker->timeout;
    if (!worker->stop_status && (stop_signal() || is_late)) {
        worker->stop_status = stop_signal() ? EXIT_SIGNAL + stop_signal() : SV_TIMEOUT;
        worker->kill_at = now + worker->grace;
        (void)kill(worker->process, SIGTERM);
    }
    if (worker->stop_status && (now > worker->kill_at || stop_is_urgent())) lose(worker);
}

void workers_serve(Worker *workers, size_t count, int other_file, double seconds) {
    struct pollfd *files = allocate(count + 1, sizeof *files);
    for (size_t i = 0; i < count; i++)
        files[i] = (struct pollfd){workers[i].busy ? workers[i].channel.socket : -1, POLLIN, 0};
    files[count] = (struct pollfd){other_file, POLLIN, 0};
    (void)poll(files, count + 1, (int)ceil(1000 * fmax(0, fmin(seconds, TICK))));
    for (size_t i = 0; i < count; i++) {
        if (workers[i].busy) enforce_limits(&workers[i]);
        if (workers[i].busy && files[i].revents) hear(&workers[i]);
    }
    free(files);
}

Outcome worker_collect(Worker *worker) {
    const Outcome outcome = worker->outcome;
    worker->outcome = (Outcome){0};
    worker->has_outcome = false;
    return outcome;
}

Outcome worker_run(Worker *worker, Task *task) {
    worker_begin(worker, task);
    while (worker->busy) workers_serve(worker, 1, -1, TICK);
    settings_free(&task->settings);
    return worker_collect(worker);
}

void worker_dismiss(Worker *worker) {
    if (worker->process && !worker->busy) {
        /* Left to exit by itself, the driver finishes writing its shader cache. */
        strings_free(&worker->temporaries);
        (void)shutdown(worker->channel.socket, SHUT_WR);
        struct pollfd end = {worker->channel.socket, POLLIN, 0};
        (void)poll(&end, 1, (int)(1000 * GRACE_TO_EXIT));
    }
    if (worker->process) kill_and_clean(worker);
    worker->busy = worker->has_outcome = false;
    outcome_close(&worker->outcome);
}

Outcome run_alone(Task *task) {
    Worker worker = {0};
    const Outcome outcome = worker_run(&worker, task);
    worker_dismiss(&worker);
    if (outcome.status) say_error(outcome.status, "%s", outcome.error);
    return outcome;
}

int outcome_close(Outcome *outcome) {
    const int status = outcome->status;
    free(outcome->error);
    settings_free(&outcome->facts);
    strings_free(&outcome->inputs);
    strings_free(&outcome->outputs);
    strings_free(&outcome->warnings);
    buffer_free(&outcome->pixels);
    *outcome = (Outcome){0};
    return status;
}
