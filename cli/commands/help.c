#include "commands/help.h"

#include "console/console.h"

static void append_option(Builder *text, const sv_option *option) {
    const char letter[] = {'-', option->letter, ',', 0};
    const char *form = text_format(lasting, "%3s --%s %s", option->letter ? letter : "",
                                   option->name, option->value ? option->value : "");
    append_format(lasting, text, " %-24s %s\n", form, option->help);
}

static void append_choices(Builder *text, const char *choices) {
    enum { INDENT = 28, ROOM = 80 - INDENT };
    while (*choices) {
        const char *bar = strlen(choices) > ROOM ? memrchr(choices, '|', ROOM) : NULL;
        const int length = bar ? (int)(bar - choices) + 1 : (int)strlen(choices);
        append_format(lasting, text, "%*s%.*s\n", INDENT, "", length, choices);
        choices += length;
    }
}

static void append_group(Builder *text, const char *group) {
    append_format(lasting, text, "\nOptions (%s):\n", group);
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++) {
        if (!same(option->group, group)) continue;
        append_option(text, option);
        if (option->choices) append_choices(text, option->choices);
    }
}

static void append_usage(Builder *text, const Command *command) {
    append_format(lasting, text, "Usage: shadervid %s [OPTIONS] %s\n  %s\n", command->name,
                  command->operands, command->summary);
    const Strings groups = text_split(lasting, command->groups, '|');
    EACH (group, groups)
        if (is_one_of(command->name, command->groups) ? !word_in(*group, "scene|output|running")
                                                      : same(*group, "running"))
            append_group(text, *group);
    append(lasting, text, "\nSee --help=all for the other options, and 'man shadervid'.\n");
}

/* Fits 80 columns and 24 lines. */
static void append_summary(Builder *text, const Command *commands) {
    append(lasting, text,
           "Usage: shadervid [OPTIONS] SHADER [MEDIA...]    render a GLSL shader to video\n"
           "Also: ");
    for (const Command *command = commands + 1; command->name; command++)
        append_format(lasting, text, "%s%s", command > commands + 1 ? "|" : "", command->name);
    append(lasting, text, "\n\n");
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++)
        if (option->common) append_option(text, option);
    append(lasting, text,
           "\nExamples:\n"
           "  shadervid rick.frag -o rick.mp4\n"
           "  shadervid rick.frag -s 480x270 --loop 2pi -o rick.gif\n"
           "  shadervid blur.fs clip.mp4 -o blurred.mp4\n"
           "\nSee --help=all for every option, and 'man shadervid'.\n");
}

static void append_everything(Builder *text, const Command *commands) {
    append(lasting, text,
           "Usage: shadervid [COMMAND] [OPTIONS] ARGUMENTS\n\n"
           "Commands (the first needs no name):\n");
    for (const Command *command = commands; command->name; command++)
        append_format(lasting, text, "  %-12s%-19s%s\n", command->name, command->operands,
                      command->summary);
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++)
        if (!i || !same(option->group, sv_option_at(i - 1)->group))
            append_group(text, option->group);
    append(lasting, text,
           "\nEvery switch has a --no- form. With --headless, the line is glslViewer's.\n"
           "\nExit codes: 0 done, 1 a comparison, job or scan failed, 2 usage, 3 shader,\n"
           "4 input, 5 output, 6 device, 7 out of time, 128+n signal n.\n");
}

int print_help(const Command *commands, const Command *command, const char *topic) {
    if (topic && !is_one_of(topic, "all"))
        return say_error(SV_USAGE, "--help '%s': give --help or --help=all", topic);
    Builder text = {0};
    if (topic)
        append_everything(&text, commands);
    else if (command == &commands[0])
        append_summary(&text, commands);
    else
        append_usage(&text, command);
    return print_text(built(&text));
}
