#include "dialect/isf.h"

#include "base/bounds.h"
#include "base/embedded.h"
#include "dialect/header.h"
#include "dialect/json.h"
#include "dialect/named_files.h"
#include "dialect/passes.h"
#include "dialect/sources.h"
#include "dialect/wiring.h"
#include "scene/sizes.h"

#include <math.h>

#define INPUT_TYPES "event|bool|long|float|point2D|color|image|audio|audioFFT|cube"
typedef enum {
    INPUT_EVENT,
    INPUT_BOOL,
    INPUT_LONG,
    INPUT_FLOAT,
    INPUT_POINT,
    INPUT_COLOR,
    INPUT_IMAGE,
    INPUT_AUDIO,
    INPUT_FFT,
    INPUT_CUBE
} InputType;

enum { MOST_INPUTS = 1024 };

typedef struct {
    const char *name;
    InputType type;
    const json_t *json;
    const char *path;       /* of an imported image */
    const InputPath *faces; /* of an imported cube map */
    RenderTarget *target;   /* of a pass */
} Input;

typedef struct {
    ShaderFile *file;
    Arena *arena;
    const json_t *header;
    bool is_veda;
    LIST(Input) inputs;
} Isf;

static PRINTF(2) _Noreturn void reject_header(const Isf *isf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(isf->arena, format, args);
    va_end(args);
    const Source *source = isf->file->source;
    reject_at(isf->arena, SV_SHADER, (Place){source, MAX(0, header_offset(source))}, "%s", problem);
}

static Input *add_input(Isf *isf, const char *name, InputType type) {
    if (!name || !is_letter(*name) || name[name_length(name)] || strlen(name) >= 256 ||
        starts_with(name, "sv_"))
        reject_header(isf, "\"%.80s\" cannot be the name of an input or a target",
                      name ? name : "");
    EACH (known, isf->inputs)
        if (same(known->name, name)) return known;
    if (isf->inputs.count >= MOST_INPUTS)
        reject_header(isf, "the header may have at most %d inputs", MOST_INPUTS);
    PUSH(isf->arena, isf->inputs, (Input){.name = name, .type = type});
    return &isf->inputs.at[isf->inputs.count - 1];
}

static void read_inputs(Isf *isf, bool conventional) {
    const json_t *inputs = json_object_get(isf->header, "INPUTS");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *json = json_array_get(inputs, i);
        const char *name = member_text(isf->arena, json, "NAME"),
                   *type = member_text(isf->arena, json, "TYPE");
        const int index = word_index(type ? type : "", INPUT_TYPES);
        if (index < 0)
            reject_header(isf, "input \"%.80s\" needs a TYPE of %s", name ? name : "",
                          words_in_prose(isf->arena, INPUT_TYPES));
        if (conventional == word_in(name, "inputImage|startImage|endImage"))
            add_input(isf, name, (InputType)index)->json = json;
    }
}

/* Version 2 maps names to objects, and version 1 lists objects or names. */
static void read_named(Isf *isf, const char *key,
                       void (*read)(Isf *isf, const char *name, const json_t *json)) {
    json_t *entries = json_object_get(isf->header, key);
    for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at))
        read(isf, json_object_iter_key(at), json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        read(isf,
             json_is_string(entry) ? json_string_value(entry)
                                   : member_text(isf->arena, entry, "NAME"),
             entry);
    }
}

static InputPath header_file(const Isf *isf, const char *name) {
    return named_file(isf->file, (Place){isf->file->source, 0}, name);
}

static void read_cube(Isf *isf, const char *name, const json_t *paths) {
    InputPath *faces = NEW_ARRAY(isf->arena, InputPath, CUBE_FACES);
    for (size_t face = 0; face < CUBE_FACES; face++) {
        const char *path = json_string_value(json_array_get(paths, face));
        if (!path || json_array_size(paths) != CUBE_FACES)
            reject_header(isf, "the PATH of the cube map \"%.80s\" must list six files",
                          name ? name : "");
        faces[face] = header_file(isf, path);
    }
    Input *input = add_input(isf, name, INPUT_CUBE);
    input->faces = faces;
    input->path = faces[0].path;
}

static void read_import(Isf *isf, const char *name, const json_t *json) {
    if (json_is_array(json_object_get(json, "PATH"))) {
        read_cube(isf, name, json_object_get(json, "PATH"));
        return;
    }
    const char *path = member_text(isf->arena, json, "PATH");
    if (!path) reject_header(isf, "the imported image \"%.80s\" needs a PATH", name ? name : "");
    add_input(isf, name, INPUT_IMAGE)->path = header_file(isf, path).path;
    const char *speed = member_text(isf->arena, json, "SPEED");
    if (speed && !same(speed, "1"))
        warn_at(isf->arena, (Place){isf->file->source, header_offset(isf->file->source)},
                "the SPEED of %s is not supported, so it plays at its own", name);
}

static bool is_set(const Isf *isf, const json_t *json, const char *key) {
    const char *text = member_text(isf->arena, json, key);
    return text && (word_index(text, "true|yes") >= 0 || strtod(text, NULL) > 0);
}

static Input *read_target(Isf *isf, const char *name, const json_t *json) {
    Input *input = add_input(isf, name, INPUT_IMAGE);
    if (!input->target) {
        input->target = add_target(isf->file->loader, name);
        input->target->texels = TEXELS_BYTE;
        input->target->transient = !isf->is_veda;
    }
    if (json_object_get(json, "WIDTH") || json_object_get(json, "HEIGHT")) input->json = json;
    if (is_set(isf, json, "FLOAT")) input->target->texels = TEXELS_FLOAT;
    if (is_set(isf, json, "PERSISTENT") || is_set(isf, json, "persistent"))
        input->target->transient = false;
    return input;
}

static void read_persistent(Isf *isf, const char *name, const json_t *json) {
    read_target(isf, name, json)->target->transient = false;
}

static const char *declarations_of(const Isf *isf) {
    static const char *const types[] = {"bool",      "bool",       "int",       "float",
                                        "vec2",      "vec4",       "sampler2D", "sampler2D",
                                        "sampler2D", "samplerCube"};
    Builder out = {0};
    append(isf->arena, &out, embedded_file("dialects/isf.glsl"));
    EACH (input, isf->inputs) {
        const char *name = input->name;
        append_format(isf->arena, &out, "uniform %s %s;\n", types[input->type], name);
        if (input->type >= INPUT_IMAGE)
            append_format(isf->arena, &out,
                          "uniform vec4 _%s_imgRect; uniform vec2 _%s_imgSize; const bool _%s_flip "
                          "= false;\n",
                          name, name, name);
    }
    return out.at;
}

static double number_of(const json_t *json) {
    if (!json_is_string(json)) return json_is_true(json) ? 1 : json_number_value(json);
    const double number = strtod(json_string_value(json), NULL);
    return same_caseless(json_string_value(json), "true") ? 1 : isfinite(number) ? number : 0;
}

static Numbers default_of(Arena *arena, const Input *input) {
    const json_t *given = json_object_get(input->json, "DEFAULT");
    const json_t *least = json_object_get(input->json, "MIN"),
                 *most = json_object_get(input->json, "MAX");
    Numbers numbers = {0};
    for (size_t i = 0; i < MIN(json_array_size(given), 4); i++)
        PUSH(arena, numbers, number_of(json_array_get(given, i)));
    if (numbers.count) return numbers;
    double value = number_of(given);
    if (input->type == INPUT_FLOAT) {
        const double low = least && most ? number_of(least) : 0,
                     high = least && most ? number_of(most) : 1;
        if (!given) value = (low + high) / 2;
        if (least && most) value = fmin(fmax(value, fmin(low, high)), fmax(low, high));
    }
    if (input->type == INPUT_LONG && !given)
        value = number_of(json_array_get(json_object_get(input->json, "VALUES"), 0));
    PUSH(arena, numbers, input->type == INPUT_EVENT ? 0 : value);
    return numbers;
}

static void connect_image(const Isf *isf, Pass *pass, const Input *input) {
    Loader *loader = isf->file->loader;
    Binding *binding = pass_binding(pass, input->name);
    if (!binding) return;
    feed_from_sampler(pass, text_format(isf->arena, "_%s_imgRect", input->name), FEED_TEXTURE_RECT,
                      input->name);
    feed_from_sampler(pass, text_format(isf->arena, "_%s_imgSize", input->name), FEED_TEXTURE_SIZE,
                      input->name);
    if (isf->is_veda)
        feed_from_sampler(pass, text_format(isf->arena, "%sSize", input->name), FEED_TEXTURE_SIZE,
                          input->name);
    binding->declared_by_dialect = true;
    binding->offered = !input->target && !input->path;
    binding->wants_audio = input->type == INPUT_AUDIO || input->type == INPUT_FFT;
    binding->wants_picture = !binding->wants_audio;
    if (binding->wants_audio) {
        binding->audio_layout = input->type == INPUT_FFT ? AUDIO_LEVELS : AUDIO_WAVE;
        binding->audio_width =
            (int)fmin(fmax(number_of(json_object_get(input->json, "MAX")), 0), 4096);
    }
    if (input->target) bind_target(loader, pass, input->name, input->target);
    if (input->path)
        bind_texture(pass, input->name,
                     find_texture(loader, (Texture){.kind = TEXTURE_FILE,
                                                    .file = {input->path, false},
                                                    .faces = input->faces,
                                                    .shape = input->faces ? SHAPE_CUBE : SHAPE_2D,
                                                    .flip = !input->faces}),
                     FILTER_UNSET, WRAP_UNSET);
}

static void connect_inputs(const Isf *isf, Pass *pass) {
    const bool transition = pass_binding(pass, "startImage") && pass_binding(pass, "endImage");
    if (transition && asks_for_reel(&isf->file->loader->scene->settings)) {
        pass_binding(pass, "startImage")->side = SIDE_FROM;
        pass_binding(pass, "endImage")->side = SIDE_TO;
    }
    EACH (input, isf->inputs) {
        if (input->type >= INPUT_IMAGE)
            connect_image(isf, pass, input);
        else if (transition && same(input->name, "progress"))
            feed_from_sampler(pass, input->name, FEED_PROGRESS, NULL);
        else
            set_default(isf->arena, pass, input->name, default_of(isf->arena, input));
    }
}

static const Source *find_vertex_shader(const ShaderFile *file) {
    static const char *const extensions[] = {"vs", "VS"};
    for (int i = 0; i < COUNT(extensions); i++) {
        const InputPath path = {
            text_format(file->arena, "%s%s.%s", file->source->folder, file->name, extensions[i]),
            false};
        if (path_exists(path.path)) return load_source(file->loader, path);
    }
    return NULL;
}

/* In VEDA a pass may be another file. NULL if it is this one. */
static const Source *source_of_pass(const Isf *isf, const json_t *json) {
    if (json_object_get(json, "vs") || json_object_get(json, "MODEL"))
        reject_header(isf, "VEDA's passes of points, lines and models are not supported");
    const char *path = member_text(isf->arena, json, "fs");
    return path ? load_source(isf->file->loader, header_file(isf, path)) : NULL;
}

/* PASSINDEX is a constant, so that the compiler drops the other passes' code. */
static void add_passes(Isf *isf, const json_t *list) {
    ShaderFile *file = isf->file;
    const size_t count = MAX(1, json_array_size(list));
    if (count > LIMIT_PASSES)
        reject(isf->arena, SV_INPUT, "%s has more than the limit of %d passes", file->source->name,
               LIMIT_PASSES);
    RenderTarget *targets[LIMIT_PASSES] = {0};
    for (size_t i = 0; i < count; i++) {
        const json_t *json = json_array_get(list, i);
        const char *name = member_text(isf->arena, json, "TARGET");
        if (name && *name) targets[i] = read_target(isf, name, json)->target;
    }
    const char *declarations = declarations_of(isf);
    const Source *vertex = find_vertex_shader(file);
    for (size_t i = 0; i < count; i++) {
        if (!targets[i] && i + 1 < count) continue; /* nothing could see its picture */
        Pass *pass = add_pass(
            file, (PassRecipe){.name = targets[i] ? targets[i]->name : NULL,
                               .prelude = "main",
                               .source = source_of_pass(isf, json_array_get(list, i)),
                               .vertex = vertex,
                               .declarations = text_format(
                                   isf->arena, "%sconst int PASSINDEX = %zu;\n", declarations, i)});
        pass->target = targets[i];
        connect_inputs(isf, pass);
        /* For a shader that declares it as a uniform. */
        set_default(isf->arena, pass, "PASSINDEX", (Numbers){&(double){(double)i}, 1, 1});
    }
    if (targets[count - 1] && file->target)
        reject_header(isf, "a file whose last pass has a TARGET cannot be a buffer");
    if (targets[count - 1]) file->target = targets[count - 1];
}

static void build(ShaderFile *file) {
    Isf isf = {.file = file, .arena = file->arena, .is_veda = has_veda_header(file)};
    if (!has_isf_header(file->source))
        reject_header(&isf, "an ISF file starts with a comment that holds a JSON object");
    isf.header = parse_json(file->arena, (Place){file->source, header_offset(file->source)}, true,
                            SV_SHADER);
    read_inputs(&isf, true); /* MEDIA goes to these first */
    read_inputs(&isf, false);
    read_named(&isf, "IMPORTED", read_import);
    read_named(&isf, "PERSISTENT_BUFFERS", read_persistent);
    add_passes(&isf, json_object_get(isf.header, "PASSES"));
    EACH (input, isf.inputs)
        if (input->target && input->json)
            input->target->rule = size_rule_new(file->arena, file->passes.at[0],
                                                member_text(file->arena, input->json, "WIDTH"),
                                                member_text(file->arena, input->json, "HEIGHT"));
}

const Dialect isf_dialect = {.id = DIALECT_ISF,
                             .version = 110,
                             .filter = FILTER_LINEAR,
                             .wrap = WRAP_CLAMP,
                             .declares_names = true,
                             .build = build};
