#include "line/scope.h"

#include "console/console.h"

#include <unistd.h>

/* Why the option does nothing in a command that has a use for it; or NULL. */
static const char *lacking(NamedValues options, const sv_option *option, const char *command) {
    if (same(command, "batch") && same(option->group, "compare")) {
        if (named_switch(options, "update")) return "with --update, which compares nothing";
        /* A --diff is refused for that. */
        if (!named_get(options, "expect", NULL) && !same(option->name, "diff"))
            return "without --expect";
    }
    if (same(option->name, "prune")) {
        if (named_get(options, "shard", NULL))
            return "with --shard, which knows only its own frames";
        if (same(command, "batch") && !named_switch(options, "update")) return "without --update";
    }
    if (same(option->group, "debug") && !named_get(options, "pixel", NULL))
        return "without --pixel";
    if (!same(command, "watch")) return NULL;
    if (same(option->group, "output") && !named_get(options, "output", NULL))
        return "in 'watch' without -o";
    return same(option->name, "reference") && !isatty(STDOUT_FILENO) ? "without a terminal" : NULL;
}

int warn_of_idle_options(const CommandLine *line, const char *command) {
    const NamedValues options = line->options;
    const bool dumps = named_switch(options, "dump-glsl");
    const char *elsewhere = dumps ? "with --dump-glsl" : text_format(lasting, "in '%s'", command);
    Strings warned = {0};
    EACH (given, options) {
        const sv_option *option = option_for(given->name);
        if (!option || strings_have(warned, option->name) ||
            (!option->value && !named_switch(options, option->name)))
            continue;
        /* Printing the GLSL takes what describing the shader does. */
        const char *reason = word_in(dumps ? "info" : command, option->commands)
                                 ? lacking(options, option, command)
                                 : elsewhere;
        if (!reason) continue;
        if (named_switch(options, "strict"))
            return say_error(SV_USAGE,
                             "--%s has no effect %s (--strict makes this warning an error)",
                             given->name, reason);
        say_warning("--%s has no effect %s", given->name, reason);
        PUSH(lasting, warned, option->name);
    }
    return SV_OK;
}
