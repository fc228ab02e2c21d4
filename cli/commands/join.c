/* shadervid join PART... -o OUT */
#include "commands/commands.h"
#include "console/console.h"
#include "process/supervisor.h"

int command_join(CommandLine *line) {
    if (!line->files.count || !named_get(line->options, "output", NULL))
        return say_error(SV_USAGE,
                         "give the parts and an output: shadervid join part*.mp4 -o film.mp4");
    Task task = task_from(line, ACTION_JOIN, "");
    for (int i = 0; i < line->files.count; i++) task_set(&task, "input", line->files.at[i]);
    Outcome outcome = run_alone(&task);
    if (outcome.status == SV_OK) say_written(&outcome);
    return outcome_close(&outcome);
}
