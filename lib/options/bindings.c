#include "options/bindings.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unicode.h"
#include "options/readers.h"
#include "options/texture_keys.h"

#define TEXT_PREFIX "text:"
#define FONT_EXTENSIONS "ttf|otf|ttc|otc|woff|woff2|pfb"

/* Splits `[PASS:]NAME[@TIME]=REST`, and returns REST. */
static const char *read_target(const Reading *r, const char **pass, const char **name,
                               const char **time) {
    char *left = text_copy(r->arena, r->value), *rest = strchr(left, '=');
    if (!rest || rest == left || !rest[1]) reject_value(r, "give %s", r->option->about.value);
    *rest++ = 0;
    char *key = time ? strrchr(left, '@') : NULL;
    if (key) {
        *key = 0;
        *time = key + 1;
    }
    char *colon = strrchr(left, ':');
    if (colon) *colon = 0;
    *pass = colon ? left : NULL;
    *name = text_trim(r->arena, colon ? colon + 1 : left);
    if (!is_letter(**name)) reject_value(r, "'%s' is not a GLSL name", *name);
    return rest;
}

void read_uniform(const Reading *r) {
    UniformSetting uniform = {.at = whole(0), .where = r->origin.where};
    const char *time = NULL, *values = read_target(r, &uniform.pass, &uniform.name, &time);
    uniform.keyed = time != NULL;
    uniform.is_colour = *values == '#';
    if (time && !parse_time(time, &uniform.at))
        reject_value(r, "give the key's time as 2, 1.5s or 1:30");
    if (!parse_numbers(r->arena, values, &uniform.values))
        reject_value(r, "give numbers with commas between, true, false or #rrggbb");
    PUSH(r->arena, r->settings->uniforms, uniform);
}

static TextureKey key_named(const Reading *r, const char *name) {
    Strings names = {0};
    for (int key = 0; key < KEY_COUNT; key++) PUSH(r->arena, names, texture_keys[key].name);
    return (TextureKey)(read_keyword_from(r, name, text_join(r->arena, names, "|")) - 1);
}

/* Returns what the key wants if the value is wrong, or NULL. */
static const char *read_texture_key(const Reading *r, TextureSetting *t, TextureKey key,
                                    const char *value) {
    bool yes = false;
    int64_t number = 0;
    switch (key) {
    case KEY_FILTER: t->filter = (Filter)read_keyword_from(r, value, FILTER_WORDS); return NULL;
    case KEY_WRAP: t->wrap = (Wrap)read_keyword_from(r, value, WRAP_WORDS); return NULL;
    case KEY_TYPE: t->shape = (Shape)read_keyword_from(r, value, SHAPE_WORDS); return NULL;
    case KEY_FLIP:
        if (!parse_yes_no(value, &yes)) return "yes or no";
        t->flip = yes ? SWITCH_ON : SWITCH_OFF;
        return NULL;
    case KEY_START: return parse_time(value, &t->start) ? NULL : "a time";
    case KEY_FPS: return parse_rate(value, &t->fps) ? NULL : "a frame rate";
    case KEY_SIZE: return parse_size(value, &t->size) ? NULL : "WxH";
    case KEY_SCALE: return parse_real(value, &t->scale) && t->scale > 0 ? NULL : "a number above 0";
    case KEY_ORDER:
        if (!parse_integer(value, &number) || llabs(number) > INT32_MAX) return "a whole number";
        t->order = (int)number;
        t->ordered = true;
        return NULL;
    case KEY_STEPS:
        if (!parse_integer(value, &number) || number < 1 || number > LIMIT_STEPS)
            return text_format(r->arena, "a whole number from 1 to %d", LIMIT_STEPS);
        t->steps = (int)number;
        return NULL;
    case KEY_FIT: t->fit = (Fit)read_keyword_from(r, value, FIT_WORDS); return NULL;
    case KEY_FONT:
        t->text.font_is_file =
            strpbrk(value, "/\\") || word_index(path_extension(value), FONT_EXTENSIONS) >= 0;
        t->text.font = t->text.font_is_file ? read_path_from(r, value) : (InputPath){value, true};
        return *value ? NULL : "a font's file or name";
    case KEY_COUNT: break;
    }
    return NULL;
}

/* \n, \\ and \uXXXX. Any other backslash is itself. */
static const char *unescaped_words(Arena *arena, const char *typed) {
    size_t size = strlen(typed);
    Builder words = {0};
    for (const char *at = utf8_from_bytes(arena, typed, &size); *at; at++) {
        if (starts_with(at, "\\n") || starts_with(at, "\\\\")) {
            append(arena, &words, *++at == 'n' ? "\n" : "\\");
        } else if (starts_with(at, "\\u") && strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
            append(arena, &words,
                   utf8_of(arena, (int32_t)strtol(text_slice(arena, at + 2, 4), NULL, 16)));
            at += 5;
        } else {
            append_bytes(arena, &words, at, 1);
        }
    }
    return built(&words);
}

static bool is_key(const char *part) {
    const char *at = part + strspn(part, " ");
    while (is_letter(*at)) at++;
    return *at == '=';
}

/* Returns how many of the parts that took. */
static int read_source(const Reading *r, TextureSetting *t, Strings parts) {
    const char *source = parts.at[0];
    if (!*source) reject_value(r, "give %s", r->option->about.value);
    if (starts_with(source, "builtin:"))
        read_keyword_from(r, source, "builtin:noise|builtin:keyboard|builtin:font");
    const bool is_file = !same(source, "self") && !starts_with(source, "builtin:");
    t->source = is_file ? read_path_from(r, source) : (InputPath){source, true};
    if (!starts_with(source, TEXT_PREFIX) || path_exists(t->source.path)) return 1;
    /* Words may hold commas, and end at the first key. */
    Strings own = {parts.at, 1, 0};
    while (own.count < parts.count && !is_key(parts.at[own.count])) own.count++;
    t->source = (InputPath){text_join(r->arena, own, ","), true};
    t->text.words = unescaped_words(r->arena, t->source.path + strlen(TEXT_PREFIX));
    if (!*t->text.words) reject_value(r, "give the words after " TEXT_PREFIX);
    return own.count;
}

void read_texture(const Reading *r) {
    TextureSetting texture = {.start = whole(0), .where = r->origin.where};
    const Strings parts =
        text_split(r->arena, read_target(r, &texture.pass, &texture.name, NULL), ',');
    for (int i = read_source(r, &texture, parts); i < parts.count; i++) {
        char *key = text_trim(r->arena, parts.at[i]), *value = strchr(key, '=');
        if (!value) reject_value(r, "'%s' is not KEY=VALUE; write \\, for a comma in a name", key);
        *value++ = 0;
        const TextureKey which = key_named(r, key);
        texture.keys |= 1U << which;
        const char *wanted = read_texture_key(r, &texture, which, value);
        if (wanted) reject_value(r, "%s takes %s", key, wanted);
    }
    PUSH(r->arena, r->settings->textures, texture);
}
