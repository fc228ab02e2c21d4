#include "dialect/sources.h"

#include "base/bounds.h"

bool path_is_shader(const char *path) {
    return word_index(path_extension(path),
                      "frag|fs|glsl|fsh|fragment|shader|shadertoy|json|txt") >= 0;
}

bool path_is_sound(const char *path) {
    return word_index(path_extension(path), "wav|mp3|flac|ogg|oga|opus|m4a|aac|aif|aiff") >= 0;
}

const Source *load_source(Loader *loader, InputPath file) {
    const bool json = same_caseless(path_extension(file.path), "json");
    const char *text = input_text(loader->inputs, file, json ? LIMIT_JSON_MB : LIMIT_SOURCE_MB);
    log_blame(loader->arena->log, NULL);
    return source_new(loader->arena, file.path, path_folder(loader->arena, file.path), text);
}

GlslRequest request_for(const ShaderFile *file, const Source *source) {
    const Loader *loader = file->loader;
    const Settings *settings = &loader->scene->settings;
    return (GlslRequest){.inputs = loader->inputs,
                         .source = source,
                         .common = loader->common,
                         .defines = settings->defines,
                         .include_folders = settings->include_folders,
                         .version = file->dialect ? file->dialect->version : 300,
                         .rewrite = settings->no_rewrites != SWITCH_ON,
                         .optimise = settings->no_optimise != SWITCH_ON};
}
