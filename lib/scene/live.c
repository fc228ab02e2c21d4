#include "scene/live.h"

#include "base/text.h"

#include <math.h>

static bool reaches(const LiveValue *live, const Pass *pass) {
    return !live->pass || same_caseless(live->pass, pass->name);
}

/* ---- Uniforms ---- */

/* Where among the uniform's numbers the name starts: 0 for its own, further on for NAME[INDEX], and
 * -1 for another's. `count` gets how many it names. */
static int offset_in(const Value *value, const char *name, int *count) {
    const GlslUniform *uniform = &value->uniform;
    *count = value_count(value);
    if (!starts_with(name, uniform->name)) return -1;
    const char *rest = name + strlen(uniform->name);
    if (!*rest) return 0;
    if (rest[0] != '[' || !is_digit(rest[1])) return -1;
    char *end = NULL;
    const long index = strtol(rest + 1, &end, 10);
    *count = uniform->rows * uniform->columns;
    return same(end, "]") && index < uniform->length ? (int)index * *count : -1;
}

static int offset_for(const Value *value, const LiveValue *live) {
    int count = 0;
    const int offset = offset_in(value, live->name, &count);
    return count == live->count ? offset : -1;
}

/* Whether only the shader's code knows what it holds. */
static bool is_computed(const Value *value) {
    return !value->feed && value->uniform.initialised && !value->uniform.initial;
}

static const char *numbers_refusal(Arena *arena, const Value *value, const LiveValue *live,
                                   int count) {
    const GlslUniform *uniform = &value->uniform;
    if (count != live->count)
        return text_format(arena, "its type is %s, so it takes %d value%s, not %d",
                           uniform->type_name, count, count == 1 ? "" : "s", live->count);
    if (count < value_count(value) && value->feed != FEED_LIVE &&
        (value->feed || is_computed(value)))
        return text_format(arena,
                           "something else sets the rest of %s, so give the whole array first",
                           uniform->name);
    for (const double *number = live->numbers; number < live->numbers + count; number++)
        if (!isfinite(*number) || !value_can_hold(value, *number))
            return text_format(arena, "%g does not fit its type, %s", *number, uniform->type_name);
    return NULL;
}

static void make_live(Arena *arena, Value *value) {
    if (value->feed == FEED_LIVE) return;
    const size_t count = (size_t)value_count(value);
    value->feed = FEED_LIVE;
    value->live = NEW_ARRAY(arena, double, count);
    if (value->uniform.initial) memcpy(value->live, value->uniform.initial, count * sizeof(double));
}

/* ---- Pictures ---- */

static bool takes_pictures(const Binding *binding) {
    const Texture *now = binding->texture;
    return binding->shape == SHAPE_2D && !binding->uniform.length &&
           !(now && (now->target || now->kind == TEXTURE_PICTURE || now->in_reel));
}

static bool is_for(const Binding *binding, const LiveValue *live) {
    return !live->numbers && takes_pictures(binding) &&
           (same(binding->uniform.name, live->name) || same(binding->twin_of, live->name));
}

/* The texture that shows the value, or else a spare one, or else NULL. */
static Texture *texture_for(const Scene *scene, const LiveValue *live) {
    Texture *spare = NULL;
    EACH (texture, scene->textures) {
        if ((*texture)->live == live) return *texture;
        if ((*texture)->kind == TEXTURE_LIVE && !(*texture)->live) spare = *texture;
    }
    return spare;
}

static Texture *add_spare(Arena *arena, Scene *scene) {
    Texture *texture = NEW(arena, Texture);
    *texture = (Texture){.kind = TEXTURE_LIVE,
                         .shape = SHAPE_2D,
                         .index = scene->textures.count,
                         .file = {.path = "a texture from memory"},
                         .flip = true,
                         .start = whole(0)};
    PUSH(arena, scene->textures, texture);
    return texture;
}

static void put_picture(Arena *arena, Scene *scene, Binding *binding, const LiveValue *live) {
    Texture *texture = texture_for(scene, live);
    binding->texture = texture = texture ? texture : add_spare(arena, scene);
    texture->live = live;
    texture->in_use = true;
    texture->mipmapped |= binding->filter == FILTER_MIPMAP && binding->uniform.used;
}

/* ---- Either ---- */

typedef struct {
    Strings passes, names;
    bool has_pass, is_taken;
    const char *refusal;
} Search;

static void search_pass(Arena *arena, const Pass *pass, const LiveValue *live, Search *search) {
    EACH (value, pass->values) {
        int count = 0;
        if (!live->numbers) break;
        PUSH(arena, search->names, value->uniform.name);
        if (offset_in(value, live->name, &count) < 0) continue;
        const char *refusal = numbers_refusal(arena, value, live, count);
        search->is_taken |= !refusal;
        /* The host's uniform gives way to the user's of the same name. */
        if (refusal && (!value->uniform.host || !search->refusal)) search->refusal = refusal;
    }
    EACH (binding, pass->bindings) {
        if (live->numbers || !binding_is_wanted(pass, binding)) continue;
        PUSH(arena, search->names, binding->uniform.name);
        search->is_taken |= is_for(binding, live);
        if (same(binding->uniform.name, live->name) && !takes_pictures(binding))
            search->refusal =
                "only a sampler2D that reads no buffer or reel takes a picture from memory";
    }
}

const char *live_refusal(Arena *arena, LiveScene of, const LiveValue *live) {
    Search search = {0};
    EACH (pass, of.passes) {
        PUSH(arena, search.passes, (*pass)->name);
        search.has_pass |= reaches(live, *pass);
        if (reaches(live, *pass)) search_pass(arena, *pass, live, &search);
    }
    if (search.is_taken) return NULL;
    if (search.refusal) return search.refusal;
    if (!search.has_pass)
        return text_format(arena, "there is no pass '%s'; name %s", live->pass,
                           words_in_prose(arena, text_join(arena, search.passes, "|")));
    return text_format(arena, "the shader has no %s of that name%s",
                       live->numbers ? "uniform" : "sampler",
                       did_you_mean(arena, live->name, text_join(arena, search.names, "|")));
}

bool live_fits_device(LiveScene of, const LiveValue *live) {
    if (!live->numbers) return texture_for(of.scene, live) != NULL;
    EACH (pass, of.passes)
        EACH (value, (*pass)->values)
            if (value->uniform.used && !value->feed && reaches(live, *pass) &&
                offset_for(value, live) >= 0)
                return false;
    return true;
}

/* Returns whether the pass has it. */
static bool put_in_pass(Arena *arena, Scene *scene, Pass *pass, const LiveValue *live) {
    bool has_it = false;
    EACH (binding, pass->bindings) {
        if (!is_for(binding, live)) continue;
        put_picture(arena, scene, binding, live);
        has_it |= binding_is_wanted(pass, binding);
    }
    EACH (value, pass->values) {
        const int offset = live->numbers ? offset_for(value, live) : -1;
        if (offset < 0) continue;
        make_live(arena, value);
        memcpy(value->live + offset, live->numbers, (size_t)live->count * sizeof(double));
        has_it |= value->uniform.used;
    }
    return has_it;
}

bool live_put(Arena *arena, LiveScene of, const LiveValue *live) {
    bool in_buffers = false;
    EACH (pass, of.passes)
        if (reaches(live, *pass) && put_in_pass(arena, of.scene, *pass, live))
            in_buffers |= (*pass)->kind == PASS_BUFFER;
    return in_buffers;
}

void live_make_room(Arena *arena, LiveScene of) {
    EACH (pass, of.passes) {
        EACH (value, (*pass)->values)
            if (!value->feed && !value->uniform.host && !is_computed(value))
                make_live(arena, value);
        EACH (binding, (*pass)->bindings) {
            binding->may_be_given = takes_pictures(binding) && binding_is_wanted(*pass, binding);
            if (binding->may_be_given) add_spare(arena, of.scene);
        }
    }
}
