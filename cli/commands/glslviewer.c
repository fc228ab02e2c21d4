/* With --headless the line is glslViewer's: flags describe a scene, and commands render it. */
#include "commands/commands.h"
#include "console/console.h"
#include "support/files.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#define SHADER_EXTENSIONS "frag|fs|glsl"
#define MODEL_EXTENSIONS "ply|obj|stl|glb|gltf|splat"
#define WINDOW_SWITCHES                                                                    \
    "--headless|--noncurses|--nocursor|--fullFps|--msaa|--undecorated|--fullscreen|-f|-l|" \
    "--life-coding"
/* Every command names its own rate, so --fps is of no use either. */
#define WINDOW_OPTIONS "-x|-y|-r|--fps|--major|--minor"
#define NOT_OFFERED "-c|-sh|-p|--port|--video|-a|--audio|--quilt|--lenticular|--holoplay"

typedef struct {
    Settings scene;
    Strings commands;
    const char *shader, *width, *height;
    int positional_textures, renders;
    bool unflipped, has_quit;
} Script;

static int add_texture(Script *script, const char *name, const char *path) {
    if (is_one_of(extension_of(path), "csv"))
        return say_error(SV_USAGE,
                         "%s: uniforms from CSV files are not offered; without --headless, "
                         "-u NAME@TIME=VALUE sets keys",
                         path);
    char *escaped = replace_all(path, ",", "\\,");
    char *value = format("%s=%s%s", name, escaped, script->unflipped ? ",flip=no" : "");
    settings_add(&script->scene, "texture", value);
    free(value);
    free(escaped);
    return SV_OK;
}

static int add_file(Script *script, const char *path) {
    const char *extension = extension_of(path);
    if (is_one_of(extension, MODEL_EXTENSIONS))
        return say_error(SV_USAGE, "%s: 3D models are not offered; shadervid draws 2D shaders only",
                         path);
    if (is_one_of(extension, "vert|vs")) {
        settings_add(&script->scene, "vertex", path);
        return SV_OK;
    }
    if (is_one_of(extension, SHADER_EXTENSIONS)) {
        if (script->shader) return say_error(SV_USAGE, "%s is a second shader; give one", path);
        script->shader = path;
        return SV_OK;
    }
    char *name = format("u_tex%d", script->positional_textures++);
    const int status = add_texture(script, name, path);
    free(name);
    return status;
}

/* glslViewer writes NAME,VALUE where the library wants NAME=VALUE. */
static void add_pair(Script *script, const char *option, const char *text) {
    char *pair = copy(text), *end = pair + strcspn(pair, ",=");
    if (*end) *end = '=';
    settings_add(&script->scene, option, pair);
    free(pair);
}

static int read_flag_with_value(Script *script, const char *flag, const char *value) {
    const sv_option *ours = starts_with(flag, "--") ? option_for(flag + 2) : NULL;
    const bool is_size = same(flag, "-s") || same(flag, "--size");
    const bool is_width = same(flag, "-w") || same(flag, "--width");
    const bool is_height = same(flag, "-h") || same(flag, "--height");
    if (is_size || is_width || is_height) {
        if (!is_height) script->width = value;
        if (!is_width) script->height = value;
    } else if (is_one_of(flag, "-e")) {
        strings_add(&script->commands, value);
        if (same(flag, "-E")) script->has_quit = true;
    } else if (same(flag, "-I") || same(flag, "--include")) {
        settings_add(&script->scene, "include", value);
    } else if (same(flag, "-D") || same(flag, "--define")) {
        add_pair(script, "define", value);
    } else if (ours && same(ours->group, "running")) {
        settings_add(&script->scene, flag + 2, value);
    } else if (!is_one_of(flag, WINDOW_OPTIONS)) {
        return add_texture(script, flag + strspn(flag, "-"), value);
    }
    return SV_OK;
}

/* Returns false if the flag needs the next word. */
static bool read_lone_flag(Script *script, const char *flag) {
    const sv_option *ours = starts_with(flag, "--") ? option_for(flag + 2) : NULL;
    if (is_one_of(flag, "-vFlip|--vFlip"))
        script->unflipped = true;
    else if (same(flag, "--fxaa"))
        say_warning("--fxaa is left out; '#pragma shadervid --samples 3' antialiases a shader");
    else if (starts_with(flag, "-I") && flag[2])
        settings_add(&script->scene, "include", flag + 2);
    else if (starts_with(flag, "-D") && flag[2])
        add_pair(script, "define", flag + 2);
    else if (ours && same(ours->group, "running") && !ours->value)
        settings_add(&script->scene, flag + 2, NULL);
    else
        return is_one_of(flag, WINDOW_SWITCHES);
    return true;
}

static int read_flags(Script *script, char **words) {
    int status = SV_OK;
    for (; *words && status == SV_OK; words++) {
        const char *word = *words;
        if (*word != '-')
            status = add_file(script, word);
        else if (is_one_of(word, NOT_OFFERED))
            status = say_error(SV_USAGE,
                               "glslViewer's %s is not offered: shadervid has no 3D scene, "
                               "window, port or capture device",
                               word);
        else if (read_lone_flag(script, word))
            continue;
        else if (words[1])
            status = read_flag_with_value(script, word, *++words);
        else
            status = say_error(SV_USAGE, "%s needs a value", word);
    }
    if (status == SV_OK && !script->shader)
        return say_error(SV_USAGE, "no shader was given; name a .frag or .fs file");
    return status;
}

/* `output` is a pattern; `range` holds the options that choose the frames, and is freed. */
static int render(Script *script, const char *output, Settings *range) {
    CommandLine arguments = {0};
    char *size = format("%sx%s", script->width, script->height);
    settings_add_all(&arguments.settings, &script->scene, "");
    settings_add_all(&arguments.settings, range, "");
    settings_add(&arguments.settings, "size", size);
    settings_add(&arguments.settings, "output", output);
    strings_add(&arguments.files, script->shader);
    int status = arguments_validate(&arguments);
    if (status == SV_OK) status = command_render(&arguments);
    script->renders++;
    arguments_free(&arguments);
    settings_free(range);
    free(size);
    return status;
}

static void add_seconds(Settings *range, const char *name, double seconds) {
    char *value = format("%.9f", seconds);
    settings_add(range, name, value);
    free(value);
}

/* FROM,TO[,FPS], from `parts->at[first]` on. The ends are seconds, or else frames. */
static int render_range(Script *script, const Strings *parts, size_t first, const char *output) {
    const bool in_frames = same(parts->at[0], "frames");
    const char *fps = parts->count == first + 3 ? parts->at[first + 2] : "24";
    double from = 0, to = 0, rate = 0;
    if (parts->count < first + 2 || parts->count > first + 3 ||
        !read_number(parts->at[first], &from) || !read_number(parts->at[first + 1], &to) ||
        !read_number(fps, &rate) || to <= 0 || rate <= 0 ||
        (in_frames && (from != floor(from) || to != floor(to))))
        return say_error(SV_USAGE, "write the command as %s,%sFROM,TO[,FPS], such as %s,%s0,7,60",
                         parts->at[0], first > 1 ? "FILE," : "", parts->at[0],
                         first > 1 ? "film.mp4," : "");
    if (from >= to) from = 0;
    Settings range = {0};
    settings_add(&range, "fps", fps);
    add_seconds(&range, "start", in_frames ? from / rate : from);
    if (in_frames) {
        char *frames = format("0-%.0f", to - from - 1);
        settings_add(&range, "frames", frames);
        free(frames);
    } else {
        add_seconds(&range, "duration", to - from);
    }
    return render(script, output, &range);
}

static int run_command(Script *script, const char *command, const Strings *parts) {
    const char *verb = parts->at[0];
    double number = 0;
    if (is_one_of(verb, "sequence|secs|frames")) return render_range(script, parts, 1, "%05d.png");
    if (same(verb, "record")) return render_range(script, parts, 2, parts->at[parts->count > 1]);
    if (same(verb, "screenshot") && parts->count == 2)
        return render(script, parts->at[1], &(Settings){0});
    if (!*command || is_one_of(verb, "wait|wait_sec|wait_ms|wait_us|fps|fullFps|update"))
        return SV_OK;
    if (same(verb, "define") && parts->count > 1)
        add_pair(script, "define", command + strlen("define,"));
    else if (parts->count > 1 && read_number(parts->at[1], &number))
        add_pair(script, "uniform", command);
    else
        return say_error(SV_USAGE,
                         "the glslViewer command '%s' is not offered; give sequence, "
                         "frames, record, screenshot,FILE, define, NAME,NUMBER or q",
                         command);
    return SV_OK;
}

static int run_commands(Script *script, const Strings *commands) {
    int status = SV_OK;
    for (size_t i = 0; i < commands->count && status == SV_OK; i++) {
        char *command = commands->at[i];
        command[strcspn(command, "\r")] = 0;
        if (is_one_of(command, "q|quit|exit")) {
            script->has_quit = true;
            break;
        }
        Strings parts = strings_split(command, ',');
        status = run_command(script, command, &parts);
        strings_free(&parts);
    }
    return status;
}

static int run_piped_commands(Script *script) {
    Buffer text = {0};
    int status;
    if (read_all(STDIN_FILENO, 1 << 20, &text)) {
        Strings lines = strings_split(text.at, '\n');
        status = run_commands(script, &lines);
        strings_free(&lines);
    } else {
        status =
            say_error(SV_INPUT, "cannot read commands from standard input: %s", strerror(errno));
    }
    buffer_free(&text);
    return status;
}

int run_as_glslviewer(char **words) {
    Script script = {.width = "512", .height = "512"};
    int status = read_flags(&script, words);
    console_configure(&script.scene);
    if (status == SV_OK) status = run_commands(&script, &script.commands);
    if (status == SV_OK && !script.renders && !script.has_quit && !isatty(STDIN_FILENO))
        status = run_piped_commands(&script);
    if (status == SV_OK && !script.renders)
        status = say_error(SV_USAGE, "no command writes anything; add one, such as "
                                     "-e sequence,0,7,60 or -e screenshot,still.png");
    settings_free(&script.scene);
    strings_free(&script.commands);
    return status;
}
