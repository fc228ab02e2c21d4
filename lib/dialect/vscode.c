#include "dialect/vscode.h"

#include "base/bounds.h"
#include "base/embedded.h"
#include "dialect/named_files.h"
#include "dialect/sources.h"

enum { CHANNELS = 10 };

typedef struct {
    const Directive *source; /* NULL if none binds it */
    const char *path;
    bool has_settings, magnifies_nearest, has_mipmaps, is_cube;
    Wrap wrap;
} Channel;

static PRINTF(3) _Noreturn void reject_directive(Arena *arena, const Directive *directive,
                                                 const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(arena, format, args);
    va_end(args);
    reject_at(arena, SV_SHADER, directive->place, "#%s: %s", directive->word, problem);
}

static const char *take_word(Arena *arena, const char **at) {
    const char *start = *at += strspn(*at, " \t");
    *at += name_length(start);
    return text_slice(arena, start, (size_t)(*at - start));
}

static const char *quoted(Arena *arena, const Directive *directive, const char *at) {
    at += strspn(at, " \t");
    const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    if (!end || end == at + 1) reject_directive(arena, directive, "give its value in quotes");
    return text_slice(arena, at + 1, (size_t)(end - at - 1));
}

static int keyword(Arena *arena, const Directive *directive, const char *word, const char *words) {
    const int index = word_index(word, words);
    if (index < 0)
        reject_directive(arena, directive, "'%.80s' should be %s", word,
                         words_in_prose(arena, words));
    return index;
}

/* ---- #iChannelN ---- */

static void read_channel(Arena *arena, const Directive *directive, Channel *channel) {
    if (!starts_with(directive->text, "::")) {
        channel->source = directive;
        channel->path = quoted(arena, directive, directive->text);
        return;
    }
    static const char *const choices[] = {
        ("Nearest|Linear|NearestMipMapNearest|NearestMipMapLinear|LinearMipMapNearest|"
         "LinearMipMapLinear"),
        "Linear|Nearest", "Clamp|Repeat|Mirror", "Texture2D|CubeMap"};
    const char *at = directive->text + 2;
    const int setting =
        keyword(arena, directive, take_word(arena, &at), "MinFilter|MagFilter|WrapMode|Type");
    const int choice = keyword(arena, directive, quoted(arena, directive, at), choices[setting]);
    channel->has_settings = true;
    if (setting == 0) channel->has_mipmaps = choice >= 2;
    if (setting == 1) channel->magnifies_nearest = choice;
    if (setting == 2) channel->wrap = (Wrap)(choice + 1);
    if (setting == 3) channel->is_cube = choice;
}

/* The path's {} stands for each face's name, in one of these sets. */
static const InputPath *find_faces(const ShaderFile *file, const Channel *channel) {
    static const char *const sets[] = {"e|w|u|d|n|s", "east|west|up|down|north|south",
                                       "px|nx|py|ny|pz|nz", "posx|negx|posy|negy|posz|negz"};
    Arena *arena = file->arena;
    const char *gap = strstr(channel->path, "{}");
    if (!gap) return NULL;
    InputPath *faces = NEW_ARRAY(arena, InputPath, CUBE_FACES);
    for (int set = 0; set < COUNT(sets); set++) {
        bool has_all = true;
        for (int face = 0; face < CUBE_FACES; face++) {
            faces[face] =
                named_file(file, channel->source->place,
                           text_format(arena, "%.*s%s%s", (int)(gap - channel->path), channel->path,
                                       word_at(arena, sets[set], face), gap + 2));
            has_all &=
                !path_is_url(faces[face].path) && input_exists(file->loader->inputs, faces[face]);
        }
        if (has_all) break;
    }
    return faces; /* if no set is whole, reading the last names a missing file */
}

static TextureSetting setting_of(const ShaderFile *file, const Channel *channel) {
    const Place place = channel->source->place;
    const bool is_self = same(channel->path, "self");
    TextureSetting setting = {.name = channel->source->word,
                              .source = is_self ? (InputPath){"self", true}
                                                : named_file(file, place, channel->path),
                              .faces = channel->is_cube ? find_faces(file, channel) : NULL,
                              .filter = channel->magnifies_nearest ? FILTER_NEAREST
                                        : channel->has_mipmaps     ? FILTER_MIPMAP
                                                                   : FILTER_LINEAR,
                              .shape = channel->is_cube ? SHAPE_CUBE : SHAPE_UNSET,
                              .start = whole(0),
                              .where = place_name(file->arena, place)};
    if (setting.faces) setting.source = setting.faces[0];
    const bool is_picture =
        !is_self && !path_is_shader(setting.source.path) && !path_is_sound(setting.source.path);
    setting.wrap = channel->wrap                         ? channel->wrap
                   : is_picture || channel->has_settings ? WRAP_REPEAT
                                                         : WRAP_CLAMP;
    return setting;
}

static void bind_channels(ShaderFile *file, const Channel *channels) {
    Settings *pragmas = &file->pragmas;
    const __typeof__(pragmas->textures) own = pragmas->textures;
    memset(&pragmas->textures, 0, sizeof pragmas->textures);
    for (int i = 0; i < CHANNELS; i++)
        if (channels[i].source)
            PUSH(file->arena, pragmas->textures, setting_of(file, channels + i));
    EACH (setting, own) PUSH(file->arena, pragmas->textures, *setting);
}

/* ---- #iUniform TYPE NAME [= VALUE] [in {LEAST, MOST}] [step STEP] ---- */

/* 0.5, or vec2(1, 2). */
static Numbers take_value(Arena *arena, const Directive *directive, const char *at) {
    at += strspn(at, " \t");
    size_t length = strcspn(at, " \t;,}/");
    if (is_letter(*at)) {
        at += strcspn(at, "(");
        at += *at != 0;
        length = strcspn(at, ")");
    }
    Numbers numbers = {0};
    if (!parse_numbers(arena, text_slice(arena, at, length), &numbers))
        reject_directive(arena, directive, "give a value such as 0.5 or vec2(1.0, 2.0)");
    return numbers;
}

static void read_uniform(ShaderFile *file, const Directive *directive, Builder *glsl) {
    static const char types[] = "float|vec2|vec3|vec4|int|ivec2|ivec3|ivec4|color3";
    Arena *arena = file->arena;
    const char *at = directive->text;
    const char *type =
        word_at(arena, types, keyword(arena, directive, take_word(arena, &at), types));
    UniformSetting uniform = {.name = take_word(arena, &at)};
    if (!is_letter(*uniform.name) || starts_with(uniform.name, "sv_"))
        reject_directive(arena, directive, "write TYPE NAME = VALUE");
    if (file->extras.defaults.count >= LIMIT_UNIFORMS)
        reject_directive(arena, directive, "a shader may have at most %d uniforms", LIMIT_UNIFORMS);
    at += strspn(at, " \t");
    if (*at == '=')
        uniform.values = take_value(arena, directive, at + 1);
    else if (starts_with(at, "in") && strchr(at, '{'))
        uniform.values = take_value(arena, directive, strchr(at, '{') + 1);
    else
        PUSH(arena, uniform.values, 0);
    bool is_known = false;
    EACH (earlier, file->extras.defaults) is_known |= same(earlier->name, uniform.name);
    if (!is_known)
        append_format(arena, glsl, "uniform %s %s;\n", same(type, "color3") ? "vec3" : type,
                      uniform.name);
    PUSH(arena, file->extras.defaults, uniform);
}

void read_directives(ShaderFile *file) {
    Arena *arena = file->arena;
    const Directives directives = survey_directives(file->survey);
    if (!directives.count) return;
    Channel channels[CHANNELS] = {0};
    Builder glsl = {0};
    bool has_keyboard = false;
    append(arena, &glsl, "#define SHADER_TOY\n");
    EACH (directive, directives) {
        const char *word = directive->word;
        if (starts_with(word, "iChannel"))
            read_channel(arena, directive, &channels[word[strlen("iChannel")] - '0']);
        if (same(word, "iUniform")) read_uniform(file, directive, &glsl);
        if (same(word, "iVertex"))
            file->extras.vertex =
                load_source(file->loader, named_file(file, directive->place,
                                                     quoted(arena, directive, directive->text)));
        has_keyboard |= same(word, "iKeyboard");
    }
    if (has_keyboard) append(arena, &glsl, embedded_file("hosts/vscode_keyboard.glsl"));
    /* The extension draws one triangle, so a mesh's cell draws that twice. */
    if (file->extras.vertex) append(arena, &glsl, "#define gl_VertexID (gl_VertexID % 3)\n");
    file->extras.declarations = glsl.at;
    bind_channels(file, channels);
}
