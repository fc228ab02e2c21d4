/* shadervid check SHADER|FOLDER... */
#include "batch/shaders.h"
#include "commands/commands.h"
#include "console/console.h"
#include "process/signals.h"

static int check_one(Worker *worker, Task *task, const char *path) {
    Outcome outcome = worker_run(worker, task);
    if (outcome.status == SV_OK)
        say("%s: ok (%s)", path, settings_get(&outcome.facts, "dialect", ""));
    else
        say_problem_of(path, outcome.status, outcome.error);
    return outcome_close(&outcome);
}

static int check_standard_input(CommandLine *arguments, Worker *worker) {
    Task task = task_from(arguments, ACTION_CHECK, "");
    const int status = task_add_shader(&task, arguments);
    return status == SV_OK ? check_one(worker, &task, task.source_name) : status;
}

/* Goes on past a failure, and returns the status of the first. */
static int check_all(const Shaders *shaders, const CommandLine *arguments, Worker *worker) {
    int first_failure = SV_OK;
    long long checked = 0, failed = 0;
    for (size_t i = 0; i < shaders->count; i++) {
        const Shader *shader = &shaders->at[i];
        if (shader->reason_to_skip) continue;
        if (stop_signal()) return say_stopped();
        int status = SV_INPUT;
        if (shader->reason_to_refuse) {
            say_error(status, "%s", shader->reason_to_refuse);
        } else {
            Task task = task_from(arguments, ACTION_CHECK, "");
            settings_add(&task.settings, "shader", shader->path);
            status = check_one(worker, &task, shader->path);
        }
        if (status > EXIT_SIGNAL) return status;
        checked++;
        if (status != SV_OK && failed++ == 0) first_failure = status;
    }
    if (checked > 1) say("%lld checked, %lld failed", checked, failed);
    return first_failure;
}

int command_check(CommandLine *arguments) {
    Worker worker = {0};
    Shaders shaders = {0};
    int status;
    if (arguments->files.count && same(arguments->files.at[0], "-"))
        status = check_standard_input(arguments, &worker);
    else if ((status = shaders_find(&shaders, arguments, &worker)) == SV_OK)
        status = check_all(&shaders, arguments, &worker);
    shaders_free(&shaders);
    worker_dismiss(&worker);
    return status;
}
