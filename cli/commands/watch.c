/* shadervid watch SHADER [MEDIA...] */
#include "commands/commands.h"
#include "console/console.h"
#include "process/signals.h"
#include "process/supervisor.h"
#include "support/files.h"
#include "watch/changes.h"
#include "watch/preview.h"

#include <errno.h>
#include <unistd.h>

static void begin_writing(Worker *worker, const CommandLine *line) {
    if (worker->busy) worker_dismiss(worker);
    Task task = task_from(line, ACTION_RENDER, "");
    task_add_shader(&task, line);
    worker_begin(worker, &task);
}

/* With no terminal to draw on, each save only rewrites the outputs. */
static int watch_without_preview(const CommandLine *line) {
    Worker worker = {0};
    Changes changes = {0};
    changes_watch(&changes, line->files);
    begin_writing(&worker, line);
    while (!stop_signal()) {
        workers_serve(&worker, 1, -1, 1);
        changes_watch(&changes, worker.outcome.inputs);
        worker.outcome.inputs.count = 0;
        if (worker.has_outcome) {
            Outcome outcome = worker_collect(&worker);
            if (outcome.status == SV_OK)
                say_written(&outcome);
            else
                say_error(outcome.status, "%s", outcome.error);
            outcome_close(&outcome);
        }
        if (changes_poll(&changes)) begin_writing(&worker, line);
    }
    worker_dismiss(&worker);
    return EXIT_SIGNAL + stop_signal();
}

static int check_readable(const char *path) {
    if (!path || access(path, R_OK) == 0) return SV_OK;
    return say_error(SV_INPUT, "cannot read %s: %s", path, strerror(errno));
}

/* The library guards the shader's own files, but knows nothing of this one. */
static int protect_reference(const CommandLine *line) {
    const char *reference = named_get(line->options, "reference", NULL);
    if (!reference) return SV_OK;
    Worker worker = {0};
    Task task = task_from(line, ACTION_PLAN, "strict");
    task.listener = NULL;
    task_add_shader(&task, line);
    Outcome outcome = worker_run(&worker, &task);
    worker_dismiss(&worker);
    Claims claims = {0};
    PUSH(lasting, claims, (Claim){.path = reference});
    EACH (each, outcome.claims)
        if (each->is_written) PUSH(lasting, claims, *each);
    /* A shader that fails has no plan, but may be mended while it is watched. */
    EACH (option, line->options)
        if (outcome.status && word_in(option->name, "output|depfile"))
            PUSH(lasting, claims, (Claim){option->value, .is_written = true});
    const bool is_replaced = claims_clash(lasting, claims).other == claims.at;
    outcome_close(&outcome);
    if (!is_replaced) return SV_OK;
    return say_error(SV_USAGE, "%s is an input, so it cannot be an output; choose another name",
                     reference);
}

int command_watch(CommandLine *line) {
    const NamedValues options = line->options;
    if (!line->files.count || same(line->files.at[0], "-"))
        return say_error(SV_USAGE, "give a file to watch: shadervid watch x.frag");
    if (strings_have(line->files, "-"))
        return say_error(
            SV_USAGE,
            "watch replays its inputs, and standard input goes by once; save the video to a file");
    const Strings outputs = named_list(lasting, options, "output");
    const bool writes = outputs.count > 0;
    if (strings_have(outputs, "-"))
        return say_error(SV_USAGE, "watch cannot rewrite standard output; give -o a file");
    if (check_readable(line->files.at[0]) || check_readable(named_get(options, "reference", NULL)))
        return SV_INPUT;
    if (writes && protect_reference(line)) return SV_USAGE;
    signals_catch();
    if (isatty(STDOUT_FILENO)) return watch_with_preview(line);
    if (writes) return watch_without_preview(line);
    return say_error(SV_USAGE, "standard output is not a terminal, so there can be no preview; "
                               "give -o FILE to rewrite a file on each save");
}
