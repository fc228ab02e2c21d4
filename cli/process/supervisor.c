#include "process/supervisor.h"

#include "console/console.h"
#include "process/signals.h"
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

static void finish(Worker *worker, int status, const char *error) {
    Outcome *outcome = &worker->outcome;
    if (status == SV_CANCELLED) {
        status = worker->stop_status ? worker->stop_status : EXIT_SIGNAL + SIGTERM;
        error = status == SV_TIMEOUT
                    ? text_format(&outcome->arena,
                                  "out of time after %g s; raise --timeout, or lower the size or "
                                  "the samples",
                                  worker->timeout)
                    : text_format(&outcome->arena, "stopped by signal %d (%s)",
                                  status - EXIT_SIGNAL, strsignal(status - EXIT_SIGNAL));
    }
    worker->busy = false;
    worker->has_outcome = true;
    outcome->status = status;
    outcome->error = error;
    outcome->seconds = clock_seconds() - worker->began;
}

/* `end` is a wait status. */
static const char *cause_of_death(Arena *arena, int end) {
    if (WIFEXITED(end) && WEXITSTATUS(end) == SV_DEVICE) return "out of memory";
    if (!WIFSIGNALED(end))
        return text_format(arena, "the renderer quit with status %d", WEXITSTATUS(end));
    if (WTERMSIG(end) == SIGKILL)
        return "the renderer was killed, perhaps for want of memory; try a smaller --size or "
               "fewer --threads";
    return text_format(arena, "the renderer crashed (%s); try another --device, or --no-optimise",
                       strsignal(WTERMSIG(end)));
}

static void lose(Worker *worker) {
    const int end = kill_and_clean(worker);
    if (worker->stop_status)
        finish(worker, SV_CANCELLED, NULL);
    else
        finish(worker, SV_DEVICE, cause_of_death(&worker->outcome.arena, end));
}

static bool send_job(const Channel *channel, const Task *task) {
    if (!channel_send(channel, (Message){.kind = MESSAGE_NEW_JOB})) return false;
    EACH (option, task->options) {
        const Message set = {.kind = MESSAGE_SET,
                             .name = option->name,
                             .data = option->value,
                             .size = option->value ? strlen(option->value) : 0};
        if (!channel_send(channel, set)) return false;
    }
    return !task->source || channel_send(channel, (Message){.kind = MESSAGE_SOURCE,
                                                            .name = task->source_name,
                                                            .data = task->source,
                                                            .size = task->source_size});
}

void worker_begin(Worker *worker, Task *task) {
    const bool has_job = worker->process && task->same_job;
    outcome_close(&worker->outcome);
    temporaries_forget(&worker->temporaries);
    worker->busy = true;
    worker->has_outcome = false;
    worker->listener = task->listener;
    worker->began = clock_seconds();
    worker->timeout = task->timeout;
    worker->spent = task->spent;
    worker->grace = named_switch(task->options, "resume") ? GRACE_TO_SAVE_WORK : GRACE;
    worker->stop_status = 0;
    const Message run = {.kind = MESSAGE_RUN, .code = (int)task->action, .done = task->frame};
    if (!worker->process && !spawn(worker))
        finish(worker, SV_DEVICE,
               text_format(&worker->outcome.arena, "cannot start a process: %s", strerror(errno)));
    else if (!(has_job || send_job(&worker->channel, task)) || !channel_send(&worker->channel, run))
        lose(worker);
    arena_free(&task->arena);
}

/* The runs of one pattern come one after another. */
static void note_claim(Outcome *outcome, const sv_event *event) {
    Arena *arena = &outcome->arena;
    Claims *claims = &outcome->claims;
    const bool is_written = event->kind == SV_EVENT_PLANNED;
    const Claim *last = claims->count ? &claims->at[claims->count - 1] : NULL;
    if (!event->total || !last || !last->frames.count || last->is_written != is_written ||
        !same(last->path, event->text))
        PUSH(arena, *claims, (Claim){text_copy(arena, event->text), .is_written = is_written});
    if (event->total)
        PUSH(arena, claims->at[claims->count - 1].frames,
             (FrameRun){event->done, event->total, event->step});
}

static void note_event(Worker *worker, const Message *message) {
    const sv_event event = {(sv_event_kind)message->code, message->name, message->done,
                            message->total, message->step};
    Outcome *outcome = &worker->outcome;
    Arena *arena = &outcome->arena;
    if (event.kind == SV_EVENT_TEMPORARY) temporaries_add(&worker->temporaries, event.text);
    if (event.kind == SV_EVENT_INPUT) PUSH(arena, outcome->inputs, text_copy(arena, event.text));
    if (event.kind == SV_EVENT_INPUT || event.kind == SV_EVENT_PLANNED) note_claim(outcome, &event);
    if (event.kind == SV_EVENT_OUTPUT) PUSH(arena, outcome->outputs, text_copy(arena, event.text));
    if (event.kind == SV_EVENT_OUTPUT) PUSH(arena, outcome->sizes, event.done);
    if (event.kind == SV_EVENT_WARNING)
        PUSH(arena, outcome->warnings, text_copy(arena, event.text));
    if (worker->listener) worker->listener(&event, NULL);
}

static void hear(Worker *worker) {
    if (!channel_receive(&worker->channel)) {
        lose(worker);
        return;
    }
    Outcome *outcome = &worker->outcome;
    Arena *arena = &outcome->arena;
    for (Message message; worker->busy && channel_take(&worker->channel, &message);) {
        if (message.kind == MESSAGE_EVENT) note_event(worker, &message);
        if (message.kind == MESSAGE_FACT)
            named_add(arena, &outcome->facts, text_copy(arena, message.name),
                      text_copy(arena, message.data));
        if (message.kind == MESSAGE_PIXELS)
            append_bytes(arena, &outcome->pixels, message.data, message.size);
        if (message.kind == MESSAGE_DONE)
            finish(worker, message.code, message.code ? text_copy(arena, message.name) : NULL);
    }
    /* It would cancel its next job too; and after a device's failure its driver is suspect. */
    const bool is_spent =
        worker->stop_status || outcome->status > EXIT_SIGNAL || outcome->status == SV_DEVICE;
    if (!worker->busy && is_spent) kill_and_clean(worker);
}

static void enforce_limits(Worker *worker) {
    const double now = clock_seconds();
    const bool is_late =
        worker->timeout > 0 && now - worker->began > worker->timeout - worker->spent;
    if (!worker->stop_status && (stop_signal() || is_late)) {
        worker->stop_status = stop_signal() ? EXIT_SIGNAL + stop_signal() : SV_TIMEOUT;
        worker->kill_at = now + worker->grace;
        (void)kill(worker->process, SIGTERM);
    }
    if (worker->stop_status && (now > worker->kill_at || stop_is_urgent())) lose(worker);
}

void workers_serve(Worker *workers, int count, int other_file, double seconds) {
    Arena scratch = {0};
    struct pollfd *files = NEW_ARRAY(&scratch, struct pollfd, count + 1);
    for (int i = 0; i < count; i++)
        files[i] = (struct pollfd){workers[i].busy ? workers[i].channel.socket : -1, POLLIN, 0};
    files[count] = (struct pollfd){other_file, POLLIN, 0};
    (void)poll(files, (nfds_t)count + 1, (int)ceil(1000 * fmax(0, fmin(seconds, TICK))));
    for (int i = 0; i < count; i++) {
        if (workers[i].busy) enforce_limits(&workers[i]);
        if (workers[i].busy && files[i].revents) hear(&workers[i]);
    }
    arena_free(&scratch);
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
    return worker_collect(worker);
}

void worker_dismiss(Worker *worker) {
    if (worker->process && !worker->busy) {
        /* Left to exit by itself, the driver finishes writing its shader cache. */
        temporaries_forget(&worker->temporaries);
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
