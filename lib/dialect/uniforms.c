#include "dialect/uniforms.h"

#include "dialect/matching.h"
#include "dialect/wiring.h"
#include "options/reading.h"

static const double *checked_numbers(const ShaderFile *file, const Value *value,
                                     const UniformSetting *setting) {
    const int wanted = value_count(value);
    Numbers numbers = {0};
    EACH (number, setting->values) PUSH(file->arena, numbers, *number);
    if (setting->is_colour && wanted == 4 && numbers.count == 3) PUSH(file->arena, numbers, 1);
    if (numbers.count != wanted)
        reject_from(
            file->arena, setting->where, "-u %s: its type is %s%s, so it takes %d value%s, not %d",
            setting->name, value->uniform.type_name,
            value->uniform.length ? text_format(file->arena, "[%d]", value->uniform.length) : "",
            wanted, wanted == 1 ? "" : "s", numbers.count);
    EACH (number, numbers)
        if (!value_can_hold(value, *number))
            reject_from(file->arena, setting->where, "-u %s: %g does not fit its type, %s",
                        setting->name, *number, value->uniform.type_name);
    return numbers.at;
}

/* `seen` holds the names that this layer has set, so that its keys replace those of the one below.
 */
static void apply_uniform(const ShaderFile *file, Pass *pass, const UniformSetting *setting,
                          Strings *seen) {
    Arena *arena = file->arena;
    const char *bracket = strrchr(setting->name, '[');
    if (bracket)
        split_array(arena, pass,
                    text_slice(arena, setting->name, (size_t)(bracket - setting->name)));
    const Value *named = NULL;
    EACH (value, pass->values)
        if (same(value->uniform.name, setting->name))
            named = value; /* the user's comes after ours */
    if (!named) return;
    const Key key = {ratio_value(setting->at), checked_numbers(file, named, setting)};
    const bool is_seen = strings_have(*seen, setting->name), adds = setting->keyed && is_seen;
    if (!is_seen) PUSH(arena, *seen, setting->name);
    EACH (value, pass->values) {
        if (!same(value->uniform.name, setting->name) || value_count(value) != value_count(named))
            continue;
        if (adds && value->tracks.count)
            PUSH(arena, value->tracks.at[0].keys, key);
        else
            set_key(arena, value, key);
    }
}

/* The pragmas of the final pass, or of a filter, may also reach into a buffer by its name. */
static void apply_by_name(const ShaderFile *owner, const ShaderFile *file, Pass *pass,
                          Strings *seen) {
    EACH (setting, owner->pragmas.uniforms)
        if (owner != file && setting->pass && names_pass(setting->pass, file, pass->name))
            apply_uniform(file, pass, setting, seen);
}

void apply_uniforms(ShaderFile *file, Pass *pass) {
    Loader *loader = file->loader;
    Strings by_pragma = {0}, by_command = {0}, by_name = {0};
    EACH (setting, file->pragmas.uniforms)
        if (names_pass(setting->pass, file, pass->name))
            apply_uniform(file, pass, setting, &by_pragma);
    if (in_filter(file)) apply_by_name(file->head, file, pass, &by_name);
    apply_by_name(loader->files.at[0], file, pass, &by_name);
    Strings by_pass = {0};
    for (int named = 0; named < 2; named++)
        EACH (setting, loader->command.uniforms) {
            if ((setting->pass != NULL) != named || !names_pass(setting->pass, file, pass->name))
                continue;
            const bool buffer_has_own =
                file != file->head &&
                (strings_have(by_pragma, setting->name) || strings_have(by_name, setting->name));
            const bool yields =
                !named && (buffer_has_own || shader_claims_uniform(file, setting->name));
            if (!yields) apply_uniform(file, pass, setting, named ? &by_pass : &by_command);
        }
    EACH (value, pass->values)
        EACH (track, value->tracks) keys_sort(file->arena, track->keys);
}
