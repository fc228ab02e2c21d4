/* shadervid SHADER [MEDIA...] */
#include "commands/commands.h"
#include "console/console.h"
#include "process/supervisor.h"
#include "support/files.h"

int command_render(CommandLine *line) {
    if (line->files.count && path_is_folder(line->files.at[0]))
        return say_error(SV_USAGE, "%s is a folder; 'shadervid batch' renders every shader in one",
                         line->files.at[0]);
    const int status = command_line_read_shader(line);
    if (status != SV_OK) return status;
    const bool dumps = named_switch(line->options, "dump-glsl");
    Task task = task_from(line, dumps ? ACTION_DUMP_GLSL : ACTION_RENDER, "");
    task_add_shader(&task, line);
    Outcome outcome = run_alone(&task);
    if (outcome.status == SV_OK && dumps)
        outcome.status = print_text(named_get(outcome.facts, "glsl", ""));
    else if (outcome.status == SV_OK)
        say_written(&outcome);
    return outcome_close(&outcome);
}
