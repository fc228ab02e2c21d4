#include "line/command_line.h"

#include "console/console.h"
#include "support/files.h"

#include <errno.h>
#include <unistd.h>

/* Above the library's own limit, so that its message is the one that is usually seen. */
enum { MOST_STDIN_BYTES = 128 << 20 };

static const sv_option *option_named(const char *name) {
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)) && !same(option->name, name);) i++;
    return option;
}

static const sv_option *option_lettered(char letter) {
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)) && option->letter != letter;) i++;
    return option;
}

const sv_option *option_for(const char *name) {
    const sv_option *option = option_named(name);
    if (option) return option;
    char *opposite = starts_with(name, "no-") ? copy(name + 3) : format("no-%s", name);
    option = option_named(opposite);
    free(opposite);
    return option;
}

/* `*words` is the option's word, and moves on if the next one is its value. */
static int parse_long(CommandLine *arguments, char ***words) {
    const char *word = **words + 2, *equals = strchr(word, '=');
    char *name = format("%.*s", (int)strcspn(word, "="), word);
    const sv_option *option = option_named(name);
    const char *value = equals ? equals + 1 : NULL;
    if (!value && option && option->value && (*words)[1]) value = *++*words;
    int status = SV_OK;
    if (is_one_of(name, "shader|bind|input"))
        status = say_error(SV_USAGE, "unknown option --%s; give files as bare arguments", name);
    else if (same(name, "help") && value)
        settings_add(&arguments->settings, "help-topic", value);
    else
        settings_add(&arguments->settings, name, value);
    free(name);
    return status;
}

static int parse_short(CommandLine *arguments, char ***words) {
    const char *word = **words;
    if (word[2] && option_named(word + 1))
        return say_error(SV_USAGE, "unknown option %s; did you mean -%s?", word, word);
    for (const char *letter = word + 1; *letter; letter++) {
        const sv_option *option = option_lettered(*letter);
        if (!option)
            return say_error(SV_USAGE, "unknown option -%c; %s", *letter,
                             strchr("weE", *letter) ? "glslViewer's options need --headless"
                                                    : "see --help=all");
        const char *value = NULL;
        if (option->value) value = letter[1] ? letter + 1 : (*words)[1] ? *++*words : NULL;
        settings_add(&arguments->settings, option->name, value);
        if (option->value) break;
    }
    return SV_OK;
}

int arguments_parse(CommandLine *arguments, char **words) {
    bool options_ended = false;
    int status = SV_OK;
    for (; *words && status == SV_OK; words++) {
        if (options_ended || **words != '-' || same(*words, "-"))
            strings_add(&arguments->files, *words);
        else if (same(*words, "--"))
            options_ended = true;
        else if (starts_with(*words, "--"))
            status = parse_long(arguments, &words);
        else
            status = parse_short(arguments, &words);
    }
    return status;
}

int arguments_validate(CommandLine *arguments) {
    sv_job *job = sv_job_new();
    if (!job) out_of_memory();
    int status = SV_OK;
    for (size_t i = 0; i < arguments->settings.count && status == SV_OK; i++) {
        const Setting *setting = &arguments->settings.at[i];
        status = (int)sv_job_set(job, setting->name, setting->value);
    }
    if (status != SV_OK) {
        say_error(status, "%s", sv_job_error(job));
    } else {
        const char *timeout = sv_job_get(job, "timeout");
        arguments->timeout = timeout ? strtod(timeout, NULL) : 0;
        const char *threads = sv_job_get(job, "threads");
        arguments->threads = threads ? (int)strtol(threads, NULL, 10) : 1;
    }
    sv_job_free(job);
    return status;
}

void arguments_free(CommandLine *arguments) {
    settings_free(&arguments->settings);
    strings_free(&arguments->files);
    buffer_free(&arguments->source);
}

Task task_from(const CommandLine *arguments, Action action, const char *except) {
    Task task = {.action = action, .timeout = arguments->timeout, .listener = say_event};
    settings_add_all(&task.settings, &arguments->settings, except);
    return task;
}

static int read_standard_input(Task *task, Buffer *source) {
    if (!source->at && !read_all(STDIN_FILENO, MOST_STDIN_BYTES, source))
        return say_error(SV_INPUT, "cannot read the shader from standard input: %s",
                         strerror(errno));
    task->source_name = "stdin";
    task->source = source->at;
    task->source_size = source->size;
    return SV_OK;
}

int task_add_shader(Task *task, CommandLine *arguments) {
    const Strings *files = &arguments->files;
    int status = SV_OK;
    if (!files->count)
        status = say_error(SV_USAGE, "no shader was given; try 'shadervid x.frag', or --help");
    else if (same(files->at[0], "-"))
        status = read_standard_input(task, &arguments->source);
    else
        settings_add(&task->settings, "shader", files->at[0]);
    for (size_t i = 1; i < files->count; i++) settings_add(&task->settings, "bind", files->at[i]);
    if (status != SV_OK) settings_free(&task->settings);
    return status;
}
