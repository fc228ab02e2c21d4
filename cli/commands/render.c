/* shadervid SHADER [MEDIA...] */
#include "commands/commands.h"
#include "console/console.h"
#include "support/files.h"

int command_render(CommandLine *line) {
    if (line->files.count && path_is_folder(line->files.at[0]))
        return say_error(SV_USAGE, "%s is a folder; 'shadervid batch' renders every shader in one",
                         line->files.at[0]);
    const bool dumps = named_switch(line->options, "dump-glsl");
    Outcome outcome = run_on_shader(line, dumps ? ACTION_DUMP_GLSL : ACTION_RENDER);
    if (outcome.status == SV_OK && dumps)
        outcome.status = print_text(named_get(outcome.facts, "glsl", ""));
    else if (outcome.status == SV_OK)
        say_written(&outcome);
    return outcome_close(&outcome);
}
