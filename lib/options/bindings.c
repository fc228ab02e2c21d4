#include "options/bindings.h"

#include "base/bounds.h"
#include "base/text.h"
#include "options/readers.h"
#include "options/texture_keys.h"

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
static const char *read_key(const Reading *r, TextureSetting *t, TextureKey key,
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
    case KEY_COUNT: break;
    }
    return NULL;
}

void read_texture(const Reading *r) {
    TextureSetting texture = {.start = whole(0), .where = r->origin.where};
    const Strings parts =
        text_split(r->arena, read_target(r, &texture.pass, &texture.name, NULL), ',');
    const char *source = parts.at[0];
    if (!*source) reject_value(r, "give %s", r->option->about.value);
    if (starts_with(source, "builtin:"))
        read_keyword_from(r, source, "builtin:noise|builtin:keyboard");
    const bool is_file = !same(source, "self") && !starts_with(source, "builtin:");
    texture.source = is_file ? read_path_from(r, source) : (InputPath){source, true};
    for (int i = 1; i < parts.count; i++) {
        char *key = text_trim(r->arena, parts.at[i]), *value = strchr(key, '=');
        if (!value) reject_value(r, "'%s' is not KEY=VALUE; write \\, for a comma in a name", key);
        *value++ = 0;
        const TextureKey which = key_named(r, key);
        texture.keys |= 1U << which;
        const char *wanted = read_key(r, &texture, which, value);
        if (wanted) reject_value(r, "%s takes %s", key, wanted);
    }
    PUSH(r->arena, r->settings->textures, texture);
}
