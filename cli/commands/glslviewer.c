#include "commands/glslviewer.h"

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
    NamedValues scene;
    Strings commands;
    const char *shader, *width, *height;
    int positional_textures, renders;
    bool unflipped, has_quit;
} Script;

static int add_texture(Script *script, const char *name, const char *path) {
    if (is_one_of(path_extension(path), "csv"))
        return say_error(SV_USAGE,
                         "%s: uniforms from CSV files are not offered; without --headless, "
                         "-u NAME@TIME=VALUE sets keys",
                         path);
    const char *escaped = replace_all(lasting, path, ",", "\\,");
    const char *value =
        text_format(lasting, "%s=%s%s", name, escaped, script->unflipped ? ",flip=no" : "");
    named_add(lasting, &script->scene, "texture", value);
    return SV_OK;
}

static int add_file(Script *script, const char *path) {
    const char *extension = path_extension(path);
    if (is_one_of(extension, MODEL_EXTENSIONS))
        return say_error(SV_USAGE, "%s: 3D models are not offered; shadervid draws 2D shaders only",
                         path);
    if (is_one_of(extension, "vert|vs")) {
        named_add(lasting, &script->scene, "vertex", path);
        return SV_OK;
    }
    if (is_one_of(extension, SHADER_EXTENSIONS)) {
        if (script->shader) return say_error(SV_USAGE, "%s is a second shader; give one", path);
        script->shader = path;
        return SV_OK;
    }
    const char *name = text_format(lasting, "u_tex%d", script->positional_textures++);
    return add_texture(script, name, path);
}

/* glslViewer writes NAME,VALUE where the library wants NAME=VALUE. */
static void add_pair(Script *script, const char *option, const char *text) {
    char *pair = text_copy(lasting, text), *end = pair + strcspn(pair, ",=");
    if (*end) *end = '=';
    named_add(lasting, &script->scene, option, pair);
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
        PUSH(lasting, script->commands, value);
        if (same(flag, "-E")) script->has_quit = true;
    } else if (same(flag, "-I") || same(flag, "--include")) {
        named_add(lasting, &script->scene, "include", value);
    } else if (same(flag, "-D") || same(flag, "--define")) {
        add_pair(script, "define", value);
    } else if (ours && same(ours->group, "running")) {
        named_add(lasting, &script->scene, flag + 2, value);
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
        named_add(lasting, &script->scene, "include", flag + 2);
    else if (starts_with(flag, "-D") && flag[2])
        add_pair(script, "define", flag + 2);
    else if (ours && same(ours->group, "running") && !ours->value)
        named_add(lasting, &script->scene, flag + 2, NULL);
    else
        return is_one_of(flag, WINDOW_SWITCHES);
    return true;
}

static int read_flags(Script *script, Strings words) {
    int status = SV_OK;
    for (int i = 0; i < words.count && status == SV_OK; i++) {
        const char *word = words.at[i];
        if (*word != '-')
            status = add_file(script, word);
        else if (is_one_of(word, NOT_OFFERED))
            status = say_error(SV_USAGE,
                               "glslViewer's %s is not offered: shadervid has no 3D scene, "
                               "window, port or capture device",
                               word);
        else if (read_lone_flag(script, word))
            continue;
        else if (i + 1 < words.count)
            status = read_flag_with_value(script, word, words.at[++i]);
        else
            status = say_error(SV_USAGE, "%s needs a value", word);
    }
    if (status == SV_OK && !script->shader)
        return say_error(SV_USAGE, "no shader was given; name a .frag or .fs file");
    return status;
}

/* `output` is a pattern; `range` holds the options that choose the frames. */
static int render(Script *script, const char *output, NamedValues range) {
    CommandLine line = {0};
    const char *size = text_format(lasting, "%sx%s", script->width, script->height);
    named_add_all(lasting, &line.options, script->scene, "");
    named_add_all(lasting, &line.options, range, "");
    named_add(lasting, &line.options, "size", size);
    named_add(lasting, &line.options, "output", output);
    PUSH(lasting, line.files, script->shader);
    int status = command_line_validate(&line);
    if (status == SV_OK) status = command_render(&line);
    script->renders++;
    return status;
}

static void add_seconds(NamedValues *range, const char *name, double seconds) {
    const char *value = text_format(lasting, "%.9f", seconds);
    named_add(lasting, range, name, value);
}

/* FROM,TO[,FPS], from `parts.at[first]` on. The ends are seconds, or else frames. */
static int render_range(Script *script, Strings parts, int first, const char *output) {
    const bool in_frames = same(parts.at[0], "frames");
    const char *fps = parts.count == first + 3 ? parts.at[first + 2] : "24";
    double from = 0, to = 0, rate = 0;
    if (parts.count < first + 2 || parts.count > first + 3 || !parse_real(parts.at[first], &from) ||
        !parse_real(parts.at[first + 1], &to) || !parse_real(fps, &rate) || to <= 0 || rate <= 0 ||
        (in_frames && (from != floor(from) || to != floor(to))))
        return say_error(SV_USAGE, "write the command as %s,%sFROM,TO[,FPS], such as %s,%s0,7,60",
                         parts.at[0], first > 1 ? "FILE," : "", parts.at[0],
                         first > 1 ? "film.mp4," : "");
    if (from >= to) from = 0;
    NamedValues range = {0};
    named_add(lasting, &range, "fps", fps);
    add_seconds(&range, "start", in_frames ? from / rate : from);
    if (in_frames) {
        const char *frames = text_format(lasting, "0-%.0f", to - from - 1);
        named_add(lasting, &range, "frames", frames);
    } else {
        add_seconds(&range, "duration", to - from);
    }
    return render(script, output, range);
}

static int run_command(Script *script, const char *command, Strings parts) {
    const char *verb = parts.at[0];
    double number = 0;
    if (is_one_of(verb, "sequence|secs|frames")) return render_range(script, parts, 1, "%05d.png");
    if (same(verb, "record")) return render_range(script, parts, 2, parts.at[parts.count > 1]);
    if (same(verb, "screenshot") && parts.count == 2)
        return render(script, parts.at[1], (NamedValues){0});
    if (!*command || is_one_of(verb, "wait|wait_sec|wait_ms|wait_us|fps|fullFps|update"))
        return SV_OK;
    if (same(verb, "define") && parts.count > 1)
        add_pair(script, "define", command + strlen("define,"));
    else if (parts.count > 1 && parse_real(parts.at[1], &number))
        add_pair(script, "uniform", command);
    else
        return say_error(SV_USAGE,
                         "the glslViewer command '%s' is not offered; give sequence, "
                         "frames, record, screenshot,FILE, define, NAME,NUMBER or q",
                         command);
    return SV_OK;
}

static int run_commands(Script *script, Strings commands) {
    int status = SV_OK;
    for (int i = 0; i < commands.count && status == SV_OK; i++) {
        const char *command = text_slice(lasting, commands.at[i], strcspn(commands.at[i], "\r"));
        if (is_one_of(command, "q|quit|exit")) {
            script->has_quit = true;
            break;
        }
        status = run_command(script, command, text_split(lasting, command, ','));
    }
    return status;
}

static int run_piped_commands(Script *script) {
    Builder text = {0};
    if (!read_all(lasting, STDIN_FILENO, 1 << 20, 0, &text))
        return say_error(SV_INPUT, "cannot read commands from standard input: %s", strerror(errno));
    return run_commands(script, text_split(lasting, text.at, '\n'));
}

bool is_for_glslviewer(Strings words) {
    for (int i = 0; i < words.count && !same(words.at[i], "--"); i++)
        if (same(words.at[i], "--headless")) return true;
    return false;
}

int run_as_glslviewer(Strings words) {
    Script script = {.width = "512", .height = "512"};
    int status = read_flags(&script, words);
    console_configure(script.scene);
    if (status == SV_OK) status = run_commands(&script, script.commands);
    if (status == SV_OK && !script.renders && !script.has_quit && !isatty(STDIN_FILENO))
        status = run_piped_commands(&script);
    if (status == SV_OK && !script.renders)
        status = say_error(SV_USAGE, "no command writes anything; add one, such as "
                                     "-e sequence,0,7,60 or -e screenshot,still.png");
    return status;
}
