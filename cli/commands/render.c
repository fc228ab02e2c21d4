/* shadervid SHADER [MEDIA...] */
#include "commands/commands.h"
#include "console/console.h"
#include "support/files.h"

static void say_written_as_json(const Outcome *outcome, long long frames) {
    say_json(json_pack("{ss so sI so sf}", "event", "done", "outputs",
                       json_texts(&outcome->outputs), "frames", (json_int_t)frames, "renderer",
                       json_text(settings_get(&outcome->facts, "renderer", NULL)), "seconds",
                       outcome->seconds));
}

void say_written(const Outcome *outcome) {
    enum { MOST_NAMED = 4 };
    const Settings *facts = &outcome->facts;
    const Strings *outputs = &outcome->outputs;
    const long long frames =
        settings_integer(facts, settings_get(facts, "rendered", NULL) ? "rendered" : "frames");
    if (console_is_json()) {
        say_written_as_json(outcome, frames);
        return;
    }
    Buffer line = {0};
    if (outputs->count > MOST_NAMED)
        append_format(&line, "%s and %zu more", outputs->at[0], outputs->count - 1);
    else
        for (size_t i = 0; i < outputs->count; i++)
            append_format(&line, "%s%s", i ? ", " : "",
                          same(outputs->at[i], "-") ? "stdout" : outputs->at[i]);
    append_format(&line, "%s%lld frame%s", outputs->count ? ": " : "", frames, plural(frames));
    if (frames && settings_integer(facts, "width"))
        append_format(&line, " of %lldx%lld", settings_integer(facts, "width"),
                      settings_integer(facts, "height"));
    const char *renderer = settings_get(facts, "renderer", NULL);
    if (renderer) append_format(&line, " on %s", renderer);
    say("%s in %.2f s", line.at, outcome->seconds);
    buffer_free(&line);
}

int command_render(CommandLine *arguments) {
    if (arguments->files.count && is_folder(arguments->files.at[0]))
        return say_error(SV_USAGE, "%s is a folder; 'shadervid batch' renders every shader in one",
                         arguments->files.at[0]);
    const bool dumps = settings_switch(&arguments->settings, "dump-glsl");
    Task task = task_from(arguments, dumps ? ACTION_DUMP_GLSL : ACTION_RENDER, "");
    const int status = task_add_shader(&task, arguments);
    if (status != SV_OK) return status;
    Outcome outcome = run_alone(&task);
    if (outcome.status == SV_OK && dumps)
        outcome.status = print_text(settings_get(&outcome.facts, "glsl", ""));
    else if (outcome.status == SV_OK)
        say_written(&outcome);
    return outcome_close(&outcome);
}
