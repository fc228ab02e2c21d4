/* Chooses a subcommand and runs it. */
#include "commands/commands.h"
#include "commands/glslviewer.h"
#include "commands/help.h"
#include "console/console.h"
#include "line/scope.h"
#include "process/signals.h"
#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

static int run_completions(CommandLine *line);

static const Command commands[] = {
    {"render", "SHADER [MEDIA...]", "render to video or pictures", "scene|output|running",
     command_render},
    {"check", "SHADER|FOLDER...", "compile only", "scene|output|running", command_check},
    {"info", "SHADER [MEDIA...]", "show the dialect, passes, inputs and uniforms",
     "scene|output|running", command_info},
    {"devices", "", "list what can render", "running", command_devices},
    {"batch", "SHADER|FOLDER...", "render many shaders", "scene|output|running|batch|compare",
     command_batch},
    {"test", "[SHADER|FOLDER...]", "compare shaders with their reference pictures",
     "scene|output|running|batch|test|compare", command_test},
    {"join", "PART... -o OUT", "join shards, with no re-encoding", "scene|output|running",
     command_join},
    {"compare", "GOT WANT", "compare pictures, sequences or videos", "compare|running",
     command_compare},
    {"watch", "SHADER [MEDIA...]", "play in the terminal, and reload on every save",
     "scene|output|running|watch", command_watch},
    {"debug", "SHADER [MEDIA...]", "find NaNs and undefined results, or trace a pixel",
     "scene|output|running|debug", command_debug},
    {"profile", "SHADER [MEDIA...]", "show where the time goes, by line and by pixel",
     "scene|output|running|profile", command_profile},
    {"completions", "bash|zsh|fish", "print a shell's completion script", "running",
     run_completions},
    {0},
};

static int run_completions(CommandLine *line) { return command_completions(line, commands); }

static const Command *command_named(const char *name) {
    for (const Command *command = commands; command->name; command++)
        if (same(command->name, name)) return command;
    return NULL;
}

static int refuse_unknown_command(const char *word) {
    Builder names = {0};
    for (const Command *command = commands; command->name; command++)
        append_format(lasting, &names, "%s|", command->name);
    append(lasting, &names, "help");
    const char *hint = did_you_mean(lasting, word, names.at);
    return say_error(SV_USAGE, "'%s' is neither a command nor a file%s", word,
                     *hint ? hint : "; see --help");
}

/* Takes the subcommand's name off the bare arguments, if it is there. A folder cannot be rendered,
 * so one that happens to be called "batch" does not hide the subcommand. */
static int choose_command(CommandLine *line, const Command **command) {
    Strings *files = &line->files;
    if (!files->count) return SV_OK;
    const char *word = files->at[0];
    if (!*word || same(word, "-") || strpbrk(word, "./") ||
        (path_exists(word) && !path_is_folder(word)))
        return SV_OK;
    const Command *named = command_named(word);
    const bool is_help = same(word, "help");
    if (!named && !is_help) return path_is_folder(word) ? SV_OK : refuse_unknown_command(word);
    *files = (Strings){files->at + 1, files->count - 1, files->capacity - 1};
    if (named) {
        *command = named;
        return SV_OK;
    }
    named_add(lasting, &line->options, "help", NULL);
    return choose_command(line, command);
}

static int refuse_foreign_options(const Command *command, NamedValues options) {
    EACH (given, options) {
        const sv_option *option = option_for(given->name);
        if (!option || is_one_of(option->group, command->groups) ||
            word_in(command->name, option->commands))
            continue;
        const char *owner = command_named(option->group) ? option->group : commands[0].name;
        return say_error(SV_USAGE, "--%s is an option of 'shadervid %s', not of '%s'", given->name,
                         owner, command->name);
    }
    return SV_OK;
}

/* Ignoring one of these would leave a script reading the wrong thing from stdout. */
static int refuse_idle_switches(const Command *command, NamedValues options) {
    if (named_switch(options, "json") && !word_in(command->name, option_for("json")->commands))
        return say_error(
            SV_USAGE,
            "--json is for info, devices, compare, debug and profile; try --progress json");
    if (named_switch(options, "dump-glsl") && command != &commands[0])
        return say_error(SV_USAGE, "--dump-glsl takes one shader; leave out '%s'", command->name);
    return SV_OK;
}

static int run(CommandLine *line, Strings words) {
    const Command *command = &commands[0];
    int status = command_line_parse(line, words);
    console_configure(line->options);
    if (status == SV_OK) status = choose_command(line, &command);
    if (status != SV_OK) return status;
    const NamedValues options = line->options;
    const char *topic = named_get(options, "help-topic", NULL);
    if (topic || named_switch(options, "help")) return print_help(commands, command, topic);
    if (named_switch(options, "version"))
        return print_text(text_format(lasting, "shadervid %s\n", sv_version()));
    status = command_line_validate(line);
    if (status == SV_OK) status = refuse_foreign_options(command, options);
    if (status == SV_OK) status = refuse_idle_switches(command, options);
    if (status == SV_OK) status = warn_of_idle_options(line, command->name);
    return status == SV_OK ? command->run(line) : status;
}

/* Were stdout closed, the next file opened would take its number and be sent the frames. Opened
 * for reading only, the stand-in makes those writes fail. */
static void fill_closed_streams(void) {
    int file;
    while ((file = open("/dev/null", O_RDONLY)) >= 0 && file <= STDERR_FILENO) continue;
    if (file >= 0) (void)close(file);
}

int main(int count, char **arguments) {
    if (count < 1) return SV_USAGE;
    arena_exhausted = out_of_memory;
    fill_closed_streams();
    signals_ignore_write_failures();
    setenv("SVT_LOG", "1", 0); /* errors only: libsvtav1 prints straight to stderr */
    Strings words = {0};
    for (int i = 1; i < count; i++) PUSH(lasting, words, arguments[i]);
    if (is_for_glslviewer(words)) return run_as_glslviewer(words);
    return run(&(CommandLine){0}, words);
}
