#include "process/worker.h"

#include "process/channel.h"
#include "process/scarcity.h"
#include "process/task.h"
#include "process/temporaries.h"

#include <pthread.h>
#include <shadervid.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#define SIGNAL_ORPHANED SIGUSR1

static struct {
    Channel channel;
    sv_status refusal;    /* of the first option that the job would not take */
    pthread_mutex_t lock; /* guards the rest against the signal thread */
    sv_job *job;
    Temporaries temporaries;
    bool cancelled;
} worker = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The supervisor was killed outright, so nobody else will clean up. */
static _Noreturn void die_as_orphan(void) {
    pthread_mutex_lock(&worker.lock);
    temporaries_delete(&worker.temporaries);
    _exit(SV_CANCELLED);
}

static void *await_signals(void *awaited) {
    for (int number = 0; sigwait(awaited, &number) == 0;) {
        if (number == SIGNAL_ORPHANED) die_as_orphan();
        pthread_mutex_lock(&worker.lock);
        worker.cancelled = true;
        if (worker.job) sv_job_cancel(worker.job);
        pthread_mutex_unlock(&worker.lock);
    }
    return NULL;
}

static void take_over_signals(pid_t supervisor) {
    static sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGNAL_ORPHANED);
    /* A terminal sends these to the supervisor too, which decides what they mean. */
    signal(SIGINT, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    pthread_sigmask(SIG_SETMASK, &awaited, NULL);
    pthread_t thread;
    if (prctl(PR_SET_PDEATHSIG, SIGNAL_ORPHANED) != 0 || getppid() != supervisor ||
        pthread_create(&thread, NULL, await_signals, &awaited) != 0)
        _exit(SV_DEVICE);
    pthread_detach(thread);
}

static void reply(Message message) {
    static pthread_mutex_t sending = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&sending);
    const bool is_sent = channel_send(&worker.channel, message);
    pthread_mutex_unlock(&sending);
    if (!is_sent) die_as_orphan();
}

/* x264 and x265 print some errors past any log, a failed allocation for one. The library reports
 * the failure itself, so their lines are details. */
static ssize_t print_line(void *unused, const char *line, size_t size) {
    (void)unused;
    char text[256];
    snprintf(text, sizeof text, "%.*s", (int)MIN(size, sizeof text), line);
    if (!starts_with(text, "x264 [") && !starts_with(text, "x265 ["))
        return write(STDERR_FILENO, line, size);
    text[strcspn(text, "\n")] = '\0';
    reply((Message){.kind = MESSAGE_EVENT, .code = SV_EVENT_DETAIL, .name = text});
    return (ssize_t)size;
}

static void take_over_stderr(void) {
    FILE *lines = fopencookie(NULL, "w", (cookie_io_functions_t){.write = print_line});
    if (!lines || setvbuf(lines, NULL, _IOLBF, BUFSIZ) != 0) _exit(SV_DEVICE);
    stderr = lines;
}

static void forward_event(const sv_event *event, void *unused) {
    (void)unused;
    if (event->kind == SV_EVENT_TEMPORARY) {
        pthread_mutex_lock(&worker.lock);
        temporaries_add(&worker.temporaries, event->text);
        pthread_mutex_unlock(&worker.lock);
    }
    reply((Message){.kind = MESSAGE_EVENT,
                    .code = (int)event->kind,
                    .name = event->text,
                    .done = event->done,
                    .total = event->total,
                    .step = event->step});
}

static void replace_job(sv_job *job) {
    pthread_mutex_lock(&worker.lock);
    sv_job *old = worker.job;
    worker.job = job;
    if (job && worker.cancelled) sv_job_cancel(job);
    temporaries_forget(&worker.temporaries);
    pthread_mutex_unlock(&worker.lock);
    sv_job_free(old);
}

static void start_job(void) {
    sv_job *job = sv_job_new();
    if (!job) out_of_memory();
    sv_job_on_event(job, forward_event, NULL);
    replace_job(job);
    worker.refusal = SV_OK;
}

static size_t dimension(const char *name) {
    const char *value = sv_job_get(worker.job, name);
    return value ? strtoul(value, NULL, 10) : 0;
}

static sv_status send_frame(int64_t frame) {
    sv_status status = dimension("width") ? SV_OK : sv_job_check(worker.job);
    if (status != SV_OK) return status;
    const size_t stride = 4 * dimension("width"), size = stride * dimension("height");
    Arena scratch = {0};
    uint8_t *pixels = arena_alloc(&scratch, size);
    status = sv_job_frame(worker.job, frame, pixels, stride, size);
    if (status == SV_OK)
        reply((Message){.kind = MESSAGE_PIXELS, .data = (const char *)pixels, .size = size});
    arena_free(&scratch);
    return status;
}

static sv_status perform(Action action, int64_t frame) {
    switch (action) {
    case ACTION_RENDER: return sv_job_render(worker.job);
    case ACTION_CHECK: return sv_job_check(worker.job);
    case ACTION_SURVEY: return sv_job_survey(worker.job);
    case ACTION_PLAN: return sv_job_plan(worker.job);
    case ACTION_DESCRIBE: return sv_job_describe(worker.job);
    case ACTION_DUMP_GLSL: return sv_job_dump_glsl(worker.job);
    case ACTION_LIST_DEVICES: return sv_job_list_devices(worker.job);
    case ACTION_JOIN: return sv_job_join(worker.job);
    case ACTION_COMPARE: return sv_job_compare(worker.job);
    case ACTION_DEBUG: return sv_job_debug(worker.job);
    case ACTION_PROFILE: return sv_job_profile(worker.job);
    case ACTION_FRAME: return send_frame(frame);
    }
    return SV_USAGE;
}

static void run(Action action, int64_t frame) {
    static const char *const facts[] = {
        "dialect",  "width",          "height",     "fps",   "frames",  "renderer",
        "rendered", "entry",          "info",       "glsl",  "devices", "worst-frame",
        "psnr",     "idle",           "cases",      "drawn", "outputs", "fingerprint",
        "min-psnr", "min-patch-psnr", "patch-psnr", "patch", "passed",  "stills",
        "debug",    "profile"};
    const sv_status status = worker.refusal ? worker.refusal : perform(action, frame);
    for (int i = 0; i < COUNT(facts); i++) {
        const char *value = sv_job_get(worker.job, facts[i]);
        if (!value) continue;
        reply((Message){
            .kind = MESSAGE_FACT, .name = facts[i], .data = value, .size = strlen(value)});
    }
    reply((Message){.kind = MESSAGE_DONE, .code = (int)status, .name = sv_job_error(worker.job)});
}

static void obey(const Message *message) {
    if (message->kind == MESSAGE_NEW_JOB) start_job();
    if (message->kind == MESSAGE_RUN) run((Action)message->code, message->done);
    if (worker.refusal) return;
    if (message->kind == MESSAGE_SET)
        worker.refusal = sv_job_set(worker.job, message->name, message->data);
    if (message->kind == MESSAGE_SOURCE)
        worker.refusal = sv_job_set_source(worker.job, message->name, message->data, message->size);
}

void worker_main(int socket, pid_t supervisor) {
    take_over_signals(supervisor);
    worker.channel.socket = socket;
    take_over_stderr();
    exit_when_memory_fails();
    while (channel_receive(&worker.channel))
        for (Message message; channel_take(&worker.channel, &message);) obey(&message);
    replace_job(NULL);
    exit(SV_OK);
}
