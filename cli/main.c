/* Chooses a subcommand and runs it. */
#include "commands/commands.h"
#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

static const Command commands[] = {
    {"render", "SHADER [MEDIA...]", "render to video or pictures", "scene|output|running",
     command_render},
    {"check", "SHADER|FOLDER...", "compile only", "scene|output|running", command_check},
    {"info", "SHADER [MEDIA...]", "show the dialect, passes, inputs and uniforms",
     "scene|output|running", command_info},
    {"devices", "", "list what can render", "running", command_devices},
    {"batch", "SHADER|FOLDER...", "render many shaders", "scene|output|running|batch|compare",
     command_batch},
    {"join", "PART... -o OUT", "join shards, with no re-encoding", "scene|output|running",
     command_join},
    {"compare", "GOT WANT", "compare pictures, sequences or videos", "compare|running",
     command_compare},
    {"watch", "SHADER [MEDIA...]", "play in the terminal, and reload on every save",
     "scene|output|running|watch", command_watch},
    {"completions", "bash|zsh|fish", "print a shell's completion script", "running",
     command_completions},
};

const Command *command_at(size_t index) {
    return index < COUNT(commands) ? &commands[index] : NULL;
}

static const Command *command_named(const char *name) {
    for (size_t i = 0; i < COUNT(commands); i++)
        if (same(commands[i].name, name)) return &commands[i];
    return NULL;
}

static int refuse_unknown_command(const char *word) {
    Buffer names = {0};
    for (size_t i = 0; i < COUNT(commands); i++) append_format(&names, "%s|", commands[i].name);
    append(&names, "help");
    char nearest[32];
    const bool is_close = sv_suggest(word, names.at, nearest, sizeof nearest);
    buffer_free(&names);
    if (is_close)
        return say_error(SV_USAGE, "'%s' is neither a command nor a file; did you mean '%s'?", word,
                         nearest);
    return say_error(SV_USAGE, "'%s' is neither a command nor a file; see --help", word);
}

/* Takes the subcommand's name off the bare arguments, if it is there. A folder cannot be rendered,
 * so one that happens to be called "batch" does not hide the subcommand. */
static int choose_command(CommandLine *arguments, const Command **command) {
    Strings *files = &arguments->files;
    if (!files->count) return SV_OK;
    char *word = files->at[0];
    if (!*word || same(word, "-") || strpbrk(word, "./") || (file_exists(word) && !is_folder(word)))
        return SV_OK;
    const Command *named = command_named(word);
    const bool is_help = same(word, "help");
    if (!named && !is_help) return is_folder(word) ? SV_OK : refuse_unknown_command(word);
    free(word);
    memmove(files->at, files->at + 1, --files->count * sizeof *files->at);
    if (named) {
        *command = named;
        return SV_OK;
    }
    settings_add(&arguments->settings, "help", NULL);
    return choose_command(arguments, command);
}

static int refuse_foreign_options(const Command *command, const Settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        const sv_option *option = option_for(settings->at[i].name);
        if (!option || is_one_of(option->group, command->groups)) continue;
        const char *owner = command_named(option->group) ? option->group : commands[0].name;
        return say_error(SV_USAGE, "--%s is an option of 'shadervid %s', not of '%s'",
                         settings->at[i].name, owner, command->name);
    }
    return SV_OK;
}

/* Ignoring one of these would leave a script reading the wrong thing from stdout. */
static int refuse_idle_switches(const Command *command, const Settings *settings) {
    if (settings_switch(settings, "json") && !is_one_of(command->name, "info|devices|compare"))
        return say_error(SV_USAGE, "--json is for info, devices and compare; try --progress json");
    if (settings_switch(settings, "dump-glsl") && command != &commands[0])
        return say_error(SV_USAGE, "--dump-glsl takes one shader; leave out '%s'", command->name);
    return SV_OK;
}

static int print_version(void) {
    Buffer line = {0};
    append_format(&line, "shadervid %s\n", sv_version());
    return print_buffer(&line);
}

static int run(CommandLine *arguments, char **words) {
    const Command *command = &commands[0];
    const Settings *settings = &arguments->settings;
    int status = arguments_parse(arguments, words);
    console_configure(settings);
    if (status == SV_OK) status = choose_command(arguments, &command);
    if (status != SV_OK) return status;
    const char *topic = settings_get(settings, "help-topic", NULL);
    if (topic || settings_switch(settings, "help")) return print_help(command, topic);
    if (settings_switch(settings, "version")) return print_version();
    status = arguments_validate(arguments);
    if (status == SV_OK) status = refuse_foreign_options(command, settings);
    if (status == SV_OK) status = refuse_idle_switches(command, settings);
    return status == SV_OK ? command->run(arguments) : status;
}

/* Were stdout closed, the next file opened would take its number and be sent the frames. Opened
 * for reading only, the stand-in makes those writes fail. */
static void fill_closed_streams(void) {
    int file;
    while ((file = open("/dev/null", O_RDONLY)) >= 0 && file <= STDERR_FILENO) continue;
    if (file >= 0) (void)close(file);
}

int main(int count, char **words) {
    if (count < 1) return SV_USAGE;
    fill_closed_streams();
    signals_ignore_write_failures();
    setenv("SVT_LOG", "1", 0); /* errors only: libsvtav1 prints straight to stderr */
    for (char **word = words + 1; *word && !same(*word, "--"); word++)
        if (same(*word, "--headless")) return run_as_glslviewer(words + 1);
    CommandLine arguments = {0};
    const int status = run(&arguments, words + 1);
    arguments_free(&arguments);
    return status;
}
