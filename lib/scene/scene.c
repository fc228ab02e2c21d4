#include "scene/scene.h"

#include "base/path.h"
#include "base/text.h"

Passes scene_passes(Arena *arena, const Scene *scene) {
    Passes passes = {0};
    EACH (pass, scene->buffers) PUSH(arena, passes, *pass);
    PUSH(arena, passes, scene->image);
    EACH (pass, scene->filters) PUSH(arena, passes, *pass);
    if (scene->finish) PUSH(arena, passes, scene->finish);
    if (scene->sound) PUSH(arena, passes, scene->sound);
    return passes;
}

InputPath cube_face_file(Arena *arena, InputPath file, int face) {
    const char *path = file.path;
    if (face)
        file.path = text_format(arena, "%s%s_%d.%s", path_folder(arena, path),
                                path_stem(arena, path), face, path_extension(path));
    return file;
}

Binding *pass_binding(const Pass *pass, const char *name) {
    Binding *found = NULL;
    EACH (binding, pass->bindings)
        if (same(binding->uniform.name, name)) found = binding; /* the user's comes after ours */
    return found;
}

bool binding_is_wanted(const Pass *pass, const Binding *binding) {
    if (binding->offered || binding->uniform.used || !binding->uniform.host ||
        binding->declared_by_dialect)
        return true;
    EACH (value, pass->values)
        if (value->uniform.used && same(value->sampler, binding->uniform.name)) return true;
    return false;
}

bool texture_is_kind(const Texture *texture, MediaKind kind) {
    return texture->media[0] && texture->media[0]->kind == kind;
}

Rational texture_time(const Texture *texture, Rational time) {
    time = ratio_add(time, texture->start);
    if (!texture->plays_once || !texture_is_kind(texture, MEDIA_VIDEO)) return time;
    const Rational last = ratio_sub(texture->media[0]->duration, ratio(1, 1000));
    return ratio_compare(time, last) > 0 ? last : time.num < 0 ? whole(0) : time;
}

bool texture_is_audio(const Texture *texture) {
    return texture->kind == TEXTURE_BEAT ||
           (texture->media[0] && (texture->media[0]->kind == MEDIA_AUDIO || texture->audio_layout));
}

Rational scene_time(const Scene *scene, int64_t frame) {
    return ratio_add(scene->start, ratio_mul(whole(frame), scene->step));
}

int value_count(const Value *value) {
    return value->uniform.rows * value->uniform.columns * MAX(1, value->uniform.length);
}

bool value_can_hold(const Value *value, double number) {
    if (value->uniform.base == TYPE_INT) return number >= INT32_MIN && number <= INT32_MAX;
    return value->uniform.base != TYPE_UINT || (number >= 0 && number <= UINT32_MAX);
}
