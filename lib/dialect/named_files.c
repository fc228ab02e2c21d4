#include "dialect/named_files.h"

#include "dialect/json.h"
#include "dialect/matching.h"
#include "dialect/sources.h"
#include "dialect/wiring.h"

static const char *last_part(Arena *arena, const char *url) {
    return path_name(text_slice(arena, url, strcspn(url, "?#")));
}

InputPath named_file(const ShaderFile *file, Place place, const char *name) {
    Arena *arena = file->arena;
    const char *plain =
        path_with_slashes(arena, name + (starts_with(name, "file://") ? strlen("file://") : 0));
    const bool is_url = path_is_url(plain);
    const char *local = is_url ? last_part(arena, plain) : plain;
    const InputPath path = {path_join(arena, place.source->folder, local), false};
    const bool stays_url = is_url && (!*local || !input_exists(file->loader->inputs, path));
    return stays_url ? (InputPath){plain, false} : path;
}

const char *advice_on_url(Arena *arena, const char *url, const char *sampler) {
    return text_format(arena,
                       "%s is a URL, and shadervid never uses the network; download it as %s "
                       "beside the shader, or give -t '%s=FILE'",
                       url, last_part(arena, url), sampler);
}

/* The first word of the comment after a sampler's name, if it names a picture or a video. */
static const char *commented_name(Arena *arena, Place sampler) {
    const char *at = sampler.source->text + sampler.offset;
    at += name_length(at);
    if (*at++ != ';' || !starts_with(at += strspn(at, " \t"), "//")) return NULL;
    at += 2 + strspn(at + 2, " \t");
    const char *word = text_slice(arena, at, strcspn(at, " \t\n"));
    const char *extension = path_extension(last_part(arena, word));
    return word_index(extension, "png|jpg|jpeg|webp|gif|mp4|webm|ogv") >= 0 ? word : NULL;
}

bool names_picture_in_comment(const ShaderFile *file) {
    const Places places = survey_sampler_places(file->survey);
    EACH (place, places)
        if (commented_name(file->arena, *place)) return true;
    return false;
}

/* glsl-canvas's settings, as in picture.png?repeat=true&filtering=nearest. */
static void read_query(Arena *arena, const char *query, Binding *binding) {
    const Strings settings = text_split(arena, query, '&');
    binding->wrap = WRAP_CLAMP;
    EACH (setting, settings) {
        if (same(*setting, "repeat=true") || same(*setting, "repeat=1"))
            binding->wrap = WRAP_REPEAT;
        const int filter =
            word_index(*setting, "filtering=nearest|filtering=linear|filtering=mipmap");
        if (filter >= 0) binding->filter = (Filter)(filter + 1);
    }
}

void bind_commented_picture(const ShaderFile *file, const Pass *pass, Binding *binding) {
    Arena *arena = file->arena;
    const GlslUniform *uniform = &binding->uniform;
    if (uniform->host || !uniform->used || binding->shape != SHAPE_2D ||
        texture_setting(file, pass->name, uniform->name))
        return;
    const char *word = commented_name(arena, uniform->place);
    if (!word) return;
    const char *query = strchr(word, '?');
    const InputPath path =
        named_file(file, uniform->place, text_slice(arena, word, strcspn(word, "?")));
    /* It may be no more than a remark, so MEDIA can still go there. */
    if (path_is_url(path.path) || !input_exists(file->loader->inputs, path)) {
        binding->missing = path.path;
        return;
    }
    binding->texture =
        find_texture(file->loader, (Texture){.kind = TEXTURE_FILE,
                                             .file = path,
                                             .where = place_name(arena, uniform->place),
                                             .flip = true});
    if (query) read_query(arena, query + 1, binding);
}

static InputPath veda_project(const ShaderFile *file) {
    return (InputPath){path_join(file->arena, file->source->folder, ".vedarc"), false};
}

bool has_veda_project(const ShaderFile *file) {
    const char *path = veda_project(file).path;
    return input_is_allowed(file->loader->inputs, path) && path_is_file(path);
}

static void read_veda_project(ShaderFile *file) {
    const Source *source = load_source(file->loader, veda_project(file));
    file->project.start = (Place){source, (int)strcspn(source->text, "{")};
    file->project.imports =
        json_object_get(parse_json(file->arena, file->project.start, true, SV_INPUT), "IMPORTED");
}

void bind_project_picture(ShaderFile *file, Pass *pass, Binding *binding) {
    Arena *arena = file->arena;
    const char *name = binding->uniform.name;
    if (!file->host || !same(file->host->name, "veda") || !binding->uniform.used ||
        binding->shape != SHAPE_2D || !has_veda_project(file))
        return;
    feed_from_sampler(pass, text_format(arena, "%sSize", name), FEED_TEXTURE_SIZE, name);
    if (texture_setting(file, pass->name, name)) return;
    if (!file->project.start.source) read_veda_project(file);
    const char *path = member_text(arena, json_object_get(file->project.imports, name), "PATH");
    if (path)
        binding->texture = find_texture(
            file->loader, (Texture){.kind = TEXTURE_FILE,
                                    .file = named_file(file, file->project.start, path),
                                    .flip = true});
}
