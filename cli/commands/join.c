/* shadervid join PART... -o OUT */
#include "commands/commands.h"
#include "console/console.h"

int command_join(CommandLine *arguments) {
    if (!arguments->files.count || !settings_get(&arguments->settings, "output", NULL))
        return say_error(SV_USAGE,
                         "give the parts and an output: shadervid join part*.mp4 -o film.mp4");
    Task task = task_from(arguments, ACTION_JOIN, "");
    for (size_t i = 0; i < arguments->files.count; i++)
        settings_add(&task.settings, "input", arguments->files.at[i]);
    Outcome outcome = run_alone(&task);
    if (outcome.status == SV_OK) say_written(&outcome);
    return outcome_close(&outcome);
}
