/* shadervid devices */
#include "commands/commands.h"
#include "console/answer.h"
#include "console/console.h"
#include "process/supervisor.h"

static void describe_devices(Builder *text, const json_t *answer) {
    const json_t *devices = json_object_get(answer, "devices");
    const json_t *notes = json_object_get(answer, "notes");
    const json_t *engines = json_object_get(answer, "engines");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        const char *id = member_text(device, "id");
        append_format(lasting, text, "%lld  %-6s  %s; OpenGL %s%s%s\n",
                      member_integer(device, "index"), member_text(device, "kind"),
                      member_text(device, "renderer"), member_text(device, "version"),
                      *id ? "; " : "", id);
    }
    for (size_t i = 0; i < json_array_size(engines); i++) {
        const json_t *engine = json_array_get(engines, i);
        append_format(lasting, text, "-  %-13s  our own engine; %s\n", member_text(engine, "id"),
                      member_text(engine, "version"));
    }
    for (size_t i = 0; i < json_array_size(notes); i++)
        append_format(lasting, text, "note: %s\n", json_string_value(json_array_get(notes, i)));
}

int command_devices(CommandLine *line) {
    if (line->files.count)
        return say_error(SV_USAGE, "'devices' takes no file; leave out '%s'", line->files.at[0]);
    Task task = task_from(line, ACTION_LIST_DEVICES, "");
    Outcome outcome = run_alone(&task);
    if (outcome.status == SV_OK)
        outcome.status = print_answer(named_get(outcome.facts, "devices", ""),
                                      named_switch(line->options, "json"), describe_devices);
    return outcome_close(&outcome);
}
