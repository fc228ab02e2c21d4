#include "dialect/shadertoy_json.h"

#include "base/encoding.h"
#include "dialect/json.h"
#include "dialect/shadertoy_pass.h"
#include "dialect/wiring.h"
#include "stock/catalogue.h"

typedef struct {
    const char *id;
    RenderTarget *target;
} Wire;

typedef struct {
    ShaderFile *file;
    Arena *arena;
    const Source *common;
    LIST(Wire) wires;
} Export;

static const char *either(Arena *arena, const json_t *object, const char *key,
                          const char *other_key) {
    const char *text = member_text(arena, object, key);
    if (!text && other_key) text = member_text(arena, object, other_key);
    return text ? text : "";
}

static const json_t *unwrapped(const json_t *shader) {
    return json_object_get(shader, "Shader") ? json_object_get(shader, "Shader") : shader;
}

static const json_t *choose_shader(const ShaderFile *file, const json_t *root) {
    Arena *arena = file->arena;
    const char *name = file->source->name, *wanted = file->loader->scene->settings.id;
    if (json_object_get(root, "Error"))
        reject(
            arena, SV_INPUT,
            "%s is an error from Shadertoy's API (\"%.200s\"), not a shader. The API serves only "
            "shaders "
            "published as public+API; export this one from the site, or paste its code into a file",
            name, either(arena, root, "Error", NULL));
    const json_t *list = json_is_array(root) ? root : json_object_get(root, "shaders");
    const size_t count = json_is_array(list) ? json_array_size(list) : 1;
    Builder some = {0};
    for (size_t i = 0; i < count; i++) {
        const json_t *shader = unwrapped(json_is_array(list) ? json_array_get(list, i) : root),
                     *info = json_object_get(shader, "info");
        if (!json_is_array(json_object_get(shader, "renderpass"))) continue;
        if (wanted ? same(wanted, member_text(arena, info, "id")) : count == 1) return shader;
        if (some.count < 400)
            append_format(arena, &some, "\n    %.20s  %.60s", either(arena, info, "id", NULL),
                          either(arena, info, "name", NULL));
    }
    if (!some.count) {
        if (is_final(file)) *file->loader->has_entry = false;
        reject(arena, SV_INPUT,
               "%s is JSON, but not a Shadertoy export: it has no \"renderpass\" list", name);
    }
    settings_blame(arena->log, &file->loader->scene->settings, "id");
    if (wanted)
        reject(arena, SV_USAGE, "%s has no shader with the id %s. It begins with:%s", name, wanted,
               some.at);
    reject(arena, SV_USAGE, "%s is an export of %zu shaders; pick one with --id. It begins with:%s",
           name, count, some.at);
}

/* The API numbers the buffers, and the browser names them. Files may mix the two. */
static const char *canonical_id(const char *id) {
    static const char *const numbers[] = {"257", "258", "259", "260", "41"};
    static const char *const names[] = {"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8", "4dX3Rr"};
    for (int i = 0; i < COUNT(names); i++)
        if (same(id, names[i])) return numbers[i];
    return id;
}

/* A buffer that is read but has no pass still exists, and reads zero. */
static RenderTarget *target_for(Export *export, const char *id, bool cube) {
    id = cube ? "41" : canonical_id(id);
    EACH (wire, export->wires)
        if (same(wire->id, id) && wire->target->cube == cube) return wire->target;
    RenderTarget *target =
        add_target(export->file->loader, text_format(export->arena, "buffer %.20s", id));
    make_toy_target(target, cube);
    PUSH(export->arena, export->wires, (Wire){id, target});
    return target;
}

static Shape shape_of(const char *kind) {
    return same(kind, "cubemap") ? SHAPE_CUBE : same(kind, "volume") ? SHAPE_3D : SHAPE_2D;
}

static int channel_of(const json_t *input) {
    const double channel = json_number_value(json_object_get(input, "channel"));
    return channel >= 0 && channel < TOY_CHANNELS ? (int)channel : -1;
}

/* Looks in --media, or else beside the export. A cube map needs all its faces. */
static InputPath find_media(const Export *export, const char *name, Shape shape) {
    Loader *loader = export->file->loader;
    const char *folder = loader->scene->settings.media_folder.path;
    if (folder && !path_is_folder(folder)) {
        settings_blame(export->arena->log, &loader->scene->settings, "media");
        reject(export->arena, SV_INPUT, "--media: %s is not a folder", folder);
    }
    const InputPath file = {
        path_join(export->arena, folder ? folder : export->file->source->folder, name), false};
    bool found = *name && *name != '.' && input_exists(loader->inputs, file);
    for (int face = 1; found && shape == SHAPE_CUBE && face < CUBE_FACES; face++)
        found = input_exists(loader->inputs, cube_face_file(export->arena, file, face));
    return found ? file : (InputPath){0};
}

static bool is_flipped(Arena *arena, const json_t *input) {
    return same(either(arena, json_object_get(input, "sampler"), "vflip", NULL), "true");
}

/* For the file that the binding is missing, or else for something live. */
static Texture stand_in(Arena *arena, const char *kind, Binding *binding, bool flip) {
    const char *name = binding->missing;
    const Shape shape = shape_of(kind);
    const Stock *stock = name && !binding->wants_audio ? stock_of_file(name, shape) : NULL;
    /* The site names its files by their hashes, which tell nobody anything. */
    binding->stands_in = stock ? stock->title
                         : name && *name && strlen(name) < 64
                             ? name
                             : text_format(arena, "its %.20s", kind);
    if (stock)
        return (Texture){.kind = TEXTURE_STOCK,
                         .shape = shape,
                         .stock = stock,
                         .flip = flip,
                         .red_only = stock->red_only};
    if (binding->wants_audio) return (Texture){.kind = TEXTURE_BEAT, .shape = shape};
    /* The site's noise textures are PNG files, and its photographs are not. */
    const bool noise =
        shape == SHAPE_3D || (same(kind, "texture") && same_caseless(path_extension(name), "png"));
    return (Texture){.kind = noise ? TEXTURE_NOISE : TEXTURE_PATTERN, .shape = shape};
}

static Texture media_texture(const Export *export, const json_t *input, const char *kind,
                             Binding *binding) {
    Arena *arena = export->arena;
    const bool live = word_in(kind, "webcam|mic|musicstream");
    const char *name = path_name(either(arena, input, "src", "filepath"));
    binding->wants_audio = word_in(kind, "music|musicstream|mic");
    Texture texture = {.kind = TEXTURE_FILE, .shape = shape_of(kind)};
    if (!live) texture.file = find_media(export, name, texture.shape);
    if (texture.file.path) {
        texture.flip = is_flipped(arena, input);
        /* The site loads its four grey pictures into one channel. The API numbers them. */
        texture.red_only =
            word_in(either(arena, input, "id", NULL), "Xdf3zn|4sf3Rn|4dXGzn|4sf3Rr|28|15|17|47");
        return texture;
    }
    binding->missing = live ? NULL : name;
    return stand_in(arena, kind, binding, is_flipped(arena, input));
}

static void bind_input(Export *export, Pass *pass, const json_t *input) {
    Arena *arena = export->arena;
    const char *kind = either(arena, input, "ctype", "type"),
               *id = either(arena, input, "id", NULL);
    const char *channel = text_format(arena, "iChannel%d", channel_of(input));
    Binding *binding = pass_binding(pass, channel);
    if (!binding) return;
    const bool cube_pass = same(kind, "cubemap") && same(canonical_id(id), "41");
    Texture texture = {.kind = TEXTURE_KEYBOARD};
    if (same(kind, "buffer") || cube_pass) {
        if (pass->kind == PASS_SOUND) return;
        texture = (Texture){.kind = TEXTURE_TARGET,
                            .target = target_for(export, id, cube_pass),
                            .shape = shape_of(kind)};
    } else if (!same(kind, "keyboard")) {
        texture = media_texture(export, input, kind, binding);
    }
    const json_t *sampler = json_object_get(input, "sampler");
    const char *filter = either(arena, sampler, "filter", NULL);
    const bool smooth = texture.kind != TEXTURE_KEYBOARD && word_in(filter, "linear|mipmap");
    bind_texture(pass, channel, find_texture(export->file->loader, texture),
                 !smooth                  ? FILTER_NEAREST
                 : same(filter, "mipmap") ? FILTER_MIPMAP
                                          : FILTER_LINEAR,
                 same(either(arena, sampler, "wrap", NULL), "clamp") ? WRAP_CLAMP : WRAP_REPEAT);
}

static const char *output_id(Arena *arena, const json_t *tab) {
    return canonical_id(
        either(arena, json_array_get(json_object_get(tab, "outputs"), 0), "id", NULL));
}

/* The name on the site's tab, which old exports spell in other ways or leave empty. */
static const char *tab_name(Arena *arena, const json_t *tab) {
    static const char *const by_type[] = {"Image", "Common", "Sound", "Cube A"};
    const int type = word_index(either(arena, tab, "type", NULL), "image|common|sound|cubemap");
    if (type >= 0) return by_type[type];
    const int letter = word_index(output_id(arena, tab), "257|258|259|260");
    return letter >= 0 ? text_format(arena, "Buffer %c", 'A' + letter)
                       : text_format(arena, "%.40s", either(arena, tab, "name", NULL));
}

static const Source *tab_source(const Export *export, const json_t *tab) {
    Arena *arena = export->arena;
    const Source *file = export->file->source;
    const char *code = either(arena, tab, "code", NULL);
    return source_new(arena, text_format(arena, "%s (%s)", file->name, tab_name(arena, tab)),
                      file->folder, decode_text(arena, code, strlen(code)));
}

static Pass *make_tab(Export *export, const json_t *tab, ToyEntry entry) {
    const json_t *inputs = json_object_get(tab, "inputs");
    Shape shapes[TOY_CHANNELS] = {0};
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        if (channel_of(input) >= 0)
            shapes[channel_of(input)] = shape_of(either(export->arena, input, "ctype", "type"));
    }
    const char *name = tab_name(export->arena, tab);
    const PassRecipe recipe = {.name = name,
                               .source = tab_source(export, tab),
                               .common = export->common,
                               .flat = !same(name, "Image")};
    Pass *pass = make_toy_pass(export->file, recipe, entry, shapes);
    for (size_t i = 0; i < MIN(json_array_size(inputs), 16); i++)
        bind_input(export, pass, json_array_get(inputs, i));
    return pass;
}

/* The site runs the buffers in the order of the list, then Cube A, then Image. */
static void add_tabs(Export *export, const json_t *tabs, const char *type) {
    ShaderFile *file = export->file;
    for (size_t i = 0; i < json_array_size(tabs); i++) {
        const json_t *tab = json_array_get(tabs, i);
        if (!same(member_text(export->arena, tab, "type"), type)) continue;
        if (same(type, "common")) {
            export->common = tab_source(export, tab);
            file->loader->scene->has_common_tab = true;
        } else if (same(type, "sound")) {
            if (!file->loader->scene->settings.no_audio)
                file->sound = make_tab(export, tab, ENTRY_SOUND);
        } else {
            const bool cube = same(type, "cubemap");
            Pass *pass = make_tab(export, tab, cube ? ENTRY_CUBE : ENTRY_IMAGE);
            PUSH(export->arena, file->passes, pass);
            if (same(type, "image")) return;
            pass->target = target_for(export, output_id(export->arena, tab), cube);
            pass->target->name = pass->name;
        }
    }
    if (same(type, "image"))
        reject(export->arena, SV_INPUT, "%s has no Image pass; export the shader again",
               file->source->name);
}

void build_toy_export(ShaderFile *file) {
    const char *text = file->source->text;
    if (text[strspn(text, " \t\n")] == '<')
        reject(file->arena, SV_INPUT,
               "%s is a web page, not JSON; the site most likely sent its human check. "
               "Export the shader from a browser, or paste its code into a file",
               file->source->name);
    const json_t *root = parse_json(file->arena, (Place){file->source, 0}, false, SV_INPUT);
    const json_t *tabs = json_object_get(choose_shader(file, root), "renderpass");
    Export export = {.file = file, .arena = file->arena};
    static const char *const types[] = {"common", "buffer", "cubemap", "image", "sound"};
    for (int i = 0; i < COUNT(types); i++) add_tabs(&export, tabs, types[i]);
}
