#include "commands/commands.h"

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

const Command *command_at(int index) { return index < COUNT(commands) ? &commands[index] : NULL; }

const Command *command_named(const char *name) {
    for (int i = 0; i < COUNT(commands); i++)
        if (same(commands[i].name, name)) return &commands[i];
    return NULL;
}
