#include "dialect/isf.h"

#include "base/bounds.h"
#include "base/embedded.h"
#include "dialect/json.h"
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
    const char *path;     /* of an imported image */
    RenderTarget *target; /* of a pass */
} Input;

typedef struct {
    ShaderFile *file;
    Arena *arena;
    const json_t *header;
    LIST(Input) inputs;
} Isf;

/* Where the JSON starts, or -1. */
static int header_offset(const Source *source) {
    const char *at = source->text;
    while (*(at += strspn(at, " \t\n")) == '#' || starts_with(at, "//")) at += strcspn(at, "\n");
    if (!starts_with(at, "/*")) return -1;
    at += 2 + strspn(at + 2, " \t\n*");
    const bool object = *at == '{' && strchr("\"}", at[1 + strspn(at + 1, " \t\n")]);
    return object ? (int)(at - source->text) : -1;
}

bool has_isf_header(const Source *source) { return header_offset(source) >= 0; }

static PRINTF(2) _Noreturn void reject_header(const Isf *isf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(isf->arena, format, args);
    va_end(args);
    const Source *source = isf->file->source;
    reject_at(isf->arena, SV_SHADER, (Place){source, MAX(0, header_offset(source))}, "%s", problem);
}

static Input *add_input(Isf *isf, const char *name, InputType type) {
    bool valid = name && is_letter(*name) && strlen(name) < 256 && !starts_with(name, "sv_");
    for (const char *at = name; valid && *at; at++) valid = is_letter(*at) || is_digit(*at);
    if (!valid)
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

static void read_import(Isf *isf, const char *name, const json_t *json) {
    const char *path = member_text(isf->arena, json, "PATH");
    if (!path) reject_header(isf, "the imported image \"%.80s\" needs a PATH", name ? name : "");
    add_input(isf, name, INPUT_IMAGE)->path =
        path_join(isf->arena, isf->file->source->folder, path);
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
        input->target->transient = true;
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
        value = given ? fmin(fmax(value, fmin(low, high)), fmax(low, high)) : (low + high) / 2;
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
                                                    .flip = true}),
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
                               .vertex = vertex,
                               .declarations = text_format(
                                   isf->arena, "%sconst int PASSINDEX = %zu;\n", declarations, i)});
        pass->target = targets[i];
        connect_inputs(isf, pass);
    }
    if (targets[count - 1] && file->target)
        reject_header(isf, "a file whose last pass has a TARGET cannot be a buffer");
    if (targets[count - 1]) file->target = targets[count - 1];
}

static void build(ShaderFile *file) {
    Isf isf = {.file = file, .arena = file->arena};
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

static const FeedRow feeds[] = {{"TIME", FEED_TIME},
                                {"RENDERSIZE", FEED_RESOLUTION},
                                {"TIMEDELTA", FEED_DELTA_AFTER_FIRST},
                                {"FRAMEINDEX", FEED_FRAME},
                                {"DATE", FEED_CALENDAR_DATE},
                                {0}};

const Dialect isf_dialect = {.id = DIALECT_ISF,
                             .version = 110,
                             .filter = FILTER_LINEAR,
                             .wrap = WRAP_CLAMP,
                             .feeds = feeds,
                             .build = build};
