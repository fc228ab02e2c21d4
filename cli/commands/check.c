/* shadervid check SHADER|FOLDER... */
#include "batch/shaders.h"
#include "commands/commands.h"
#include "console/console.h"
#include "process/signals.h"

static int check_one(Worker *worker, Task *task, const char *path) {
    console_blame(path);
    Outcome outcome = worker_run(worker, task);
    if (outcome.status == SV_OK)
        say("%s: ok (%s)", path, named_get(outcome.facts, "dialect", ""));
    else
        say_problem_of(path, outcome.status, outcome.error);
    console_blame(NULL);
    return outcome_close(&outcome);
}

static int check_standard_input(CommandLine *line, Worker *worker) {
    const int status = command_line_read_shader(line);
    if (status != SV_OK) return status;
    Task task = task_from(line, ACTION_CHECK, "");
    task_add_shader(&task, line);
    return check_one(worker, &task, task.source_name);
}

/* Goes on past a failure, and returns the status of the first. */
static int check_all(const Shaders *shaders, const CommandLine *line, Worker *worker) {
    int first_failure = SV_OK;
    long long checked = 0, failures = 0;
    EACH (shader, *shaders) {
        if (shader->reason_to_skip) continue;
        if (stop_signal()) return say_stopped();
        int status = SV_INPUT;
        if (shader->reason_to_refuse) {
            say_error(status, "%s", shader->reason_to_refuse);
        } else {
            Task task = task_from(line, ACTION_CHECK, "");
            task_set(&task, "shader", shader->path);
            /* An option that is idle for one shader may be meant for another. */
            EACH (option, line->options)
                if (shaders->count > 1) task_set(&task, "excuse", option->name);
            status = check_one(worker, &task, shader->path);
        }
        if (status > EXIT_SIGNAL) return status;
        checked++;
        if (status != SV_OK && failures++ == 0) first_failure = status;
    }
    if (checked > 1) say("%lld checked, %lld failed", checked, failures);
    return first_failure;
}

int command_check(CommandLine *line) {
    Worker worker = {0};
    Shaders shaders = {0};
    int status;
    if (line->files.count && same(line->files.at[0], "-"))
        status = check_standard_input(line, &worker);
    else if ((status = shaders_find(&shaders, line, &worker, false)) == SV_OK)
        status = check_all(&shaders, line, &worker);
    worker_dismiss(&worker);
    return status;
}
