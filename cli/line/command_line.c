#include "line/command_line.h"

#include "base/flags.h"
#include "console/console.h"
#include "process/supervisor.h"
#include "support/files.h"

#include <errno.h>
#include <unistd.h>

/* Above the library's own limit, so that its message is the one that is usually seen. */
enum { MOST_STDIN_BYTES = 128 << 20 };

const sv_option *option_for(const char *name) {
    const sv_option *option = flag_named(sv_option_at, name);
    return option ? option : flag_opposite(sv_option_at, name);
}

static int take_option(CommandLine *line, const char *name, const char *value) {
    if (is_one_of(name, "shader|bind|input|stem|excuse|case|drawn|stills"))
        return say_error(SV_USAGE, "unknown option --%s; give files as bare arguments", name);
    named_add(lasting, &line->options, same(name, "help") && value ? "help-topic" : name, value);
    return SV_OK;
}

static int take_flag(CommandLine *line, const Flag *flag) {
    switch (flag->kind) {
    case FLAG_OPTION: return take_option(line, flag->name, flag->value);
    case FLAG_OPERAND: PUSH(lasting, line->files, flag->word); break;
    case FLAG_ONE_DASH:
        return say_error(SV_USAGE, "unknown option %s; did you mean -%s?", flag->word, flag->word);
    case FLAG_UNKNOWN_LETTER:
        return say_error(SV_USAGE, "unknown option -%c; %s", flag->letter,
                         strchr("weE", flag->letter) ? "glslViewer's options need --headless"
                                                     : "see --help=all");
    }
    return SV_OK;
}

int command_line_parse(CommandLine *line, Strings words) {
    const Flags flags = flags_parse(lasting, sv_option_at, words);
    EACH (flag, flags)
        if (take_flag(line, flag) != SV_OK) return SV_USAGE;
    return SV_OK;
}

int command_line_validate(CommandLine *line) {
    sv_job *job = sv_job_new();
    if (!job) out_of_memory();
    int status = SV_OK;
    for (int i = 0; i < line->options.count && status == SV_OK; i++)
        status = (int)sv_job_set(job, line->options.at[i].name, line->options.at[i].value);
    if (status != SV_OK) {
        say_error(status, "%s", sv_job_error(job));
    } else {
        line->timeout = strtod(sv_job_get(job, "timeout"), NULL);
        line->threads = (int)strtol(sv_job_get(job, "threads"), NULL, 10);
    }
    sv_job_free(job);
    return status;
}

int command_line_read_shader(CommandLine *line) {
    if (!line->files.count)
        return say_error(SV_USAGE, "no shader was given; try 'shadervid x.frag', or --help");
    if (!same(line->files.at[0], "-")) return SV_OK;
    if (strings_have((Strings){line->files.at + 1, line->files.count - 1, 0}, "-"))
        return say_error(SV_USAGE, "standard input cannot hold both the shader and a video");
    const double began = clock_seconds();
    if (read_all(lasting, STDIN_FILENO, MOST_STDIN_BYTES, line->timeout, &line->source)) {
        line->waited = clock_seconds() - began;
        return SV_OK;
    }
    if (errno == ETIMEDOUT)
        return say_error(SV_TIMEOUT,
                         "out of time after %g s, waiting for the shader on standard input",
                         line->timeout);
    return say_error(SV_INPUT, "cannot read the shader from standard input: %s", strerror(errno));
}

Task task_from(const CommandLine *line, Action action, const char *except) {
    Task task = {
        .action = action, .timeout = line->timeout, .spent = line->waited, .listener = say_event};
    named_add_all(&task.arena, &task.options, line->options, except);
    return task;
}

void task_add_shader(Task *task, const CommandLine *line) {
    if (line->source.at) {
        task->source_name = "stdin";
        task->source = line->source.at;
        task->source_size = (size_t)line->source.count;
    } else {
        task_set(task, "shader", line->files.at[0]);
    }
    for (int i = 1; i < line->files.count; i++) task_set(task, "bind", line->files.at[i]);
}

Outcome run_on_shader(CommandLine *line, Action action) {
    const int status = command_line_read_shader(line);
    if (status != SV_OK) return (Outcome){.status = status, .error = ""};
    Task task = task_from(line, action, "");
    task_add_shader(&task, line);
    return run_alone(&task);
}
