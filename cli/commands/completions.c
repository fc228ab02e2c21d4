/* shadervid completions bash|zsh|fish, made from the tables of commands and options. */
#include "commands/commands.h"
#include "console/console.h"

static bool takes_folder(const sv_option *option) { return same(option->value, "DIR"); }

static bool takes_file(const sv_option *option) { return strstr(option->value, "FILE") != NULL; }

static void append_choices(Builder *script, const char *choices) {
    append(lasting, script, replace_all(lasting, choices, "|", " "));
}

static void append_command_names(Builder *script, const Command *commands) {
    for (const Command *command = commands; command->name; command++)
        append_format(lasting, script, "%s%s", command > commands ? " " : "", command->name);
}

static void append_bash_value(Builder *script, const sv_option *option) {
    append_format(lasting, script, "    --%s", option->name);
    if (option->letter) append_format(lasting, script, " | -%c", option->letter);
    if (option->choices) {
        append(lasting, script, ") words='");
        append_choices(script, option->choices);
        append(lasting, script, "' ;;\n");
    } else if (takes_folder(option)) {
        append(lasting, script, ") compopt +o default -o dirnames 2> /dev/null ;;\n");
    } else {
        append(lasting, script,
               takes_file(option) ? ") ;;\n" : ") compopt +o default 2> /dev/null ;;\n");
    }
}

static void append_bash(Builder *script, const Command *commands) {
    const sv_option *option;
    append(lasting, script,
           "# shellcheck shell=bash\n"
           "_shadervid() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
           "    # Bash splits --name=value into three words.\n"
           "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    [[ $word == = ]] && word=\n"
           "    case $before in\n");
    for (size_t i = 0; (option = sv_option_at(i)); i++)
        if (option->value) append_bash_value(script, option);
    append(lasting, script,
           "    completions) words='bash zsh fish' ;;\n"
           "    *)\n"
           "        if [[ $word == -* ]]; then\n"
           "            words='");
    for (size_t i = 0; (option = sv_option_at(i)); i++)
        append_format(lasting, script, "--%s ", option->name);
    append(lasting, script,
           "--no-audio'\n"
           "        elif ((COMP_CWORD == 1)); then\n"
           "            compopt -o filenames 2> /dev/null\n"
           "            mapfile -t COMPREPLY < <(compgen -f -W '");
    append_command_names(script, commands);
    append(lasting, script,
           "' -- \"$word\")\n"
           "            return\n"
           "        fi\n"
           "        ;;\n"
           "    esac\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _shadervid shadervid\n");
}

static void append_zsh_option(Builder *script, const sv_option *option, const char *form) {
    const char *help = replace_all(lasting, option->help, "'", "'\\''");
    append_format(lasting, script, "    '*%s[%s]", form, help);
    if (option->value) {
        append(lasting, script, ":");
        append(lasting, script, with_backslashes(option->value, ":"));
        append(lasting, script, ":");
        if (option->choices) {
            append(lasting, script, "(");
            append_choices(script, option->choices);
            append(lasting, script, ")");
        } else {
            append(lasting, script,
                   takes_folder(option) ? "_files -/"
                   : takes_file(option) ? "_files"
                                        : " ");
        }
    }
    append(lasting, script, "' \\\n");
}

static void append_zsh(Builder *script, const Command *commands) {
    append(lasting, script, "#compdef shadervid\n_arguments -s -S \\\n");
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++) {
        const char *form = text_format(lasting, "--%s%s", option->name, option->value ? "=" : "");
        const char letter[] = {'-', option->letter, option->value ? '+' : 0, 0};
        append_zsh_option(script, option, form);
        if (option->letter) append_zsh_option(script, option, letter);
    }
    append(lasting, script, "    '1: : _alternative \"commands:command:(");
    append_command_names(script, commands);
    append(lasting, script, ")\" files:shader:_files' \\\n    '*:file:_files'\n");
}

static void append_fish(Builder *script, const Command *commands) {
    for (const Command *command = commands; command->name; command++) {
        append_format(lasting, script, "complete -c shadervid -n __fish_use_subcommand -a %s -d '",
                      command->name);
        append(lasting, script, with_backslashes(command->summary, "'\\"));
        append(lasting, script, "'\n");
    }
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++) {
        append_format(lasting, script, "complete -c shadervid -l %s", option->name);
        if (option->letter) append_format(lasting, script, " -s %c", option->letter);
        if (option->choices) {
            append(lasting, script, " -x -a '");
            append_choices(script, option->choices);
            append(lasting, script, "'");
        } else if (option->value) {
            append(lasting, script,
                   takes_folder(option) ? " -x -a '(__fish_complete_directories)'"
                   : takes_file(option) ? " -r"
                                        : " -x");
        }
        append(lasting, script, " -d '");
        append(lasting, script, with_backslashes(option->help, "'\\"));
        append(lasting, script, "'\n");
    }
}

int command_completions(CommandLine *line, const Command *commands) {
    const char *shell = line->files.count == 1 ? line->files.at[0] : "";
    Builder script = {0};
    if (is_one_of(shell, "bash"))
        append_bash(&script, commands);
    else if (is_one_of(shell, "zsh"))
        append_zsh(&script, commands);
    else if (is_one_of(shell, "fish"))
        append_fish(&script, commands);
    else
        return say_error(SV_USAGE, "name a shell: shadervid completions bash, zsh or fish");
    return print_text(built(&script));
}
