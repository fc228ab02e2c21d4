#include "scene/complete.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "decode/typeset.h"
#include "scene/clock.h"
#include "scene/footage.h"
#include "scene/piped.h"
#include "scene/shots.h"
#include "scene/sizes.h"
#include "stock/atlas.h"
#include "stock/catalogue.h"

#include <math.h>

static void probe_cube(Inputs *inputs, Texture *texture) {
    Arena *arena = inputs->arena;
    for (int face = 0; face < CUBE_FACES; face++) {
        const InputPath file =
            texture->faces ? texture->faces[face] : cube_face_file(arena, texture->file, face);
        const MediaInfo *media = texture->media[face] = media_probe(inputs, file, whole(1));
        if (media->kind != MEDIA_IMAGE || media->width != media->height ||
            media->width != texture->media[0]->width)
            reject(arena, SV_INPUT,
                   "%s cannot be a face of a cube map: all six must be square pictures of one size",
                   file.path);
    }
}

static void probe_texture(Inputs *inputs, Scene *scene, Texture *texture) {
    log_blame(inputs->arena->log, texture->where);
    if (texture->shape == SHAPE_3D)
        texture->volume = volume_probe(inputs, texture->file);
    else if (texture->shape == SHAPE_CUBE)
        probe_cube(inputs, texture);
    else if (texture_is_piped(texture))
        probe_piped(inputs->arena, scene, texture, inputs->threads);
    else
        texture->media[0] =
            media_probe(inputs, texture->file, is_given(texture->fps) ? texture->fps : scene->fps);
    if (texture->audio_layout && texture->media[0] && !texture->media[0]->has_sound)
        reject(inputs->arena, SV_INPUT, "%s has no sound, and it is bound to an audio input",
               texture->file.path);
}

/* Text and fitted pictures, which take their size from the frame. */
static void lay_out_texture(Inputs *inputs, Texture *texture, Size frame) {
    Arena *arena = inputs->arena;
    log_blame(arena->log, texture->where);
    if (!texture->size.width) texture->size = frame;
    const Size size = texture->size;
    if (MAX(size.width, size.height) > LIMIT_TEXTURE_SIDE ||
        (int64_t)size.width * size.height > LIMIT_TEXTURE_PIXELS)
        reject(arena, SV_INPUT,
               "the texture for %s would be %dx%d, past the limit of %d a side or %d pixels; give "
               "it a smaller size=",
               texture->fit ? texture->file.path : "the text", size.width, size.height,
               LIMIT_TEXTURE_SIDE, LIMIT_TEXTURE_PIXELS);
    if (texture->fit) return;
    const Wording *text = &texture->text;
    texture->typeset = typeset_words(inputs, text->words, text->font, text->font_is_file);
    typeset_require_glyphs(arena, texture->typeset);
}

static Size choose_size(Arena *arena, const Scene *scene, const Texture *lead) {
    const Size asked = scene->settings.size;
    if (asked.width > LIMIT_OUTPUT_SIDE || asked.height > LIMIT_OUTPUT_SIDE)
        reject(arena, SV_INPUT, "%dx%d is past the limit of %d pixels a side", asked.width,
               asked.height, LIMIT_OUTPUT_SIDE);
    if (asked.width > 0) return asked;
    if (!asked.width)
        return lead ? (Size){lead->media[0]->width, lead->media[0]->height} : (Size){1920, 1080};
    EACH (texture, scene->textures)
        if (texture_is_kind(*texture, MEDIA_IMAGE) || texture_is_kind(*texture, MEDIA_VIDEO))
            return (Size){(*texture)->media[0]->width, (*texture)->media[0]->height};
    reject(arena, SV_USAGE, "--size input needs a picture or a video among the shader's inputs");
}

/* Sides are kept even, which video wants. */
static Size halved(Size size) {
    return (Size){MIN(size.width, MAX((size.width + 2) / 4 * 2, 2)),
                  MIN(size.height, MAX((size.height + 2) / 4 * 2, 2))};
}

/* A test keeps the shape of the film and not its size, unless the size was given for the test. */
static Size size_for_test(const Settings *settings, Size size) {
    enum { WIDTH = 320, MOST_HEIGHT = 4 * WIDTH };
    const Given *given = settings_given(settings, "size");
    if (!settings->test_case || (given && (!given->where || given->is_for_test))) return size;
    return (Size){WIDTH,
                  CLAMP((WIDTH * size.height + size.width / 2) / size.width, 1, MOST_HEIGHT)};
}

/* An input repeats, so from a start past its end there is its whole length to show. */
static void lengthen(Rational *length, Rational duration, Rational from) {
    const Rational left = ratio_compare(from, duration) < 0 ? ratio_sub(duration, from) : duration;
    if (ratio_compare(left, *length) > 0) *length = left;
}

static Rational default_duration(const Scene *scene, const Texture *lead, const MediaInfo *audio) {
    if (scene->is_open_ended) return piped_bound(scene);
    Rational length = whole(0);
    if (scene->reel.count) {
        lengthen(&length, scene->reel.at[scene->reel.count - 1].end, scene->start);
        return length;
    }
    EACH (each, scene->textures) {
        const Texture *texture = *each;
        if (lead ? texture == lead
                 : texture->from_command && texture->media[0] &&
                       !texture_is_kind(texture, MEDIA_IMAGE))
            lengthen(&length, texture->media[0]->duration, ratio_add(scene->start, texture->start));
    }
    if (!lead && audio) lengthen(&length, audio->duration, scene->start);
    return length.num ? length : whole(7);
}

static void time_frame_keys(const Scene *scene) {
    EACH (keys, scene->frame_keys)
        EACH (key, *keys)
            if (isfinite(key->time)) key->time = ratio_value(scene_time(scene, (int64_t)key->time));
}

/* Blames the pragma that sized the buffer, or else the picture. With no buffer, any that did. */
static void blame_size(Log *log, const Scene *scene, const RenderTarget *target) {
    settings_blame(log, &scene->settings, "size");
    EACH (use, scene->texture_uses)
        if ((!target || use->texture->target == target) &&
            (use->setting->size.width || use->setting->scale > 0))
            log_blame(log, use->setting->where);
}

static void check_buffer_sizes(Arena *arena, const Scene *scene, Rational time) {
    static const int texel_bytes[] = {16, 8, 4};
    double bytes = scene->picture ? 16.0 * scene->size.width * scene->size.height : 0;
    EACH (each, scene->targets) {
        const RenderTarget *target = *each;
        const Size size = target_size(scene, target, time);
        blame_size(arena->log, scene, target);
        if (size.width > LIMIT_TEXTURE_SIDE || size.height > LIMIT_TEXTURE_SIDE)
            reject(arena, SV_INPUT,
                   "buffer '%s' would be %dx%d, past the limit of %d a side; make it or the "
                   "picture smaller",
                   target->name, size.width, size.height, LIMIT_TEXTURE_SIDE);
        bytes += 2.0 * size.width * size.height * texel_bytes[target->texels] *
                 (target->cube ? CUBE_FACES : 1);
    }
    blame_size(arena->log, scene, NULL);
    bytes *= scene_takes(scene);
    if (bytes > (double)LIMIT_BUFFER_MB * MEGABYTE)
        reject(arena, SV_INPUT,
               "the buffers would take %.0f MB, past the limit of %d MB; make them or the picture "
               "smaller",
               bytes / MEGABYTE, LIMIT_BUFFER_MB);
}

static void check_buffers(Arena *arena, const Scene *scene) {
    settings_blame(arena->log, &scene->settings, "size");
    if (scene->picture && MAX(scene->size.width, scene->size.height) > LIMIT_TEXTURE_SIDE)
        reject(arena, SV_INPUT,
               "fades and --then hold the whole picture as a texture, and %dx%d is past the limit "
               "of %d a side",
               scene->size.width, scene->size.height, LIMIT_TEXTURE_SIDE);
    check_buffer_sizes(arena, scene, scene->start);
    const Passes passes = scene_passes(arena, scene);
    EACH (pass, passes) {
        if (!(*pass)->target || !(*pass)->target->rule) continue;
        EACH (value, (*pass)->values)
            EACH (track, value->tracks)
                if (track->keys.count > 1)
                    EACH (key, track->keys)
                        check_buffer_sizes(arena, scene,
                                           ratio((int64_t)(key->time * 1e6), 1000000));
    }
}

static bool reads_buffers(const Pass *pass) {
    EACH (binding, pass->bindings)
        if (binding->uniform.used && binding->texture && binding->texture->target) return true;
    return false;
}

/* Whether one of the passes reads what their last run left. */
static bool has_state(Arena *arena, const Scene *scene, Passes passes) {
    bool *stale = NEW_ARRAY(arena, bool, scene->targets.count);
    EACH (pass, passes) stale[(*pass)->target->index] = !(*pass)->target->transient;
    EACH (each, passes) {
        const Pass *pass = *each;
        EACH (binding, pass->bindings)
            if (binding->uniform.used && binding->texture && binding->texture->target &&
                stale[binding->texture->target->index])
                return true;
        if (pass->target->keeps_discarded && pass->fragment->cost.discards) return true;
        stale[pass->target->index] = false;
    }
    return false;
}

static void find_state(Arena *arena, Scene *scene) {
    scene->buffers_have_state = has_state(arena, scene, scene->buffers);
    scene->filters_have_state = has_state(arena, scene, scene->filters);
    scene->stateful =
        (scene->buffers_have_state && !scene->accumulate) || scene->filters_have_state;
}

void scene_complete(Scene *scene, Inputs *inputs, Rational default_fps) {
    scene->fps = is_given(scene->settings.fps) ? scene->settings.fps : default_fps;
    scene->sound_reads_buffers = scene->sound && reads_buffers(scene->sound);
    EACH (texture, scene->textures)
        if ((*texture)->kind == TEXTURE_FILE && (*texture)->in_use)
            probe_texture(inputs, scene, *texture);
    log_blame(inputs->arena->log, NULL);
    EACH (texture, scene->textures)
        if ((*texture)->stock == stock_font() && (*texture)->in_use)
            (*texture)->typeset = atlas_typeset(inputs);
    EACH (binding, scene->image->bindings)
        if (binding->side && binding->texture) binding->texture->plays_once = true;
    choose_rate(inputs->arena, scene, default_fps);
    time_shots(inputs->arena, scene);
    const Texture *lead = leading_video(scene);
    settle_piped(inputs->arena, scene, lead);
    Log *log = inputs->arena->log;
    const Settings *settings = &scene->settings;
    settings_blame(log, settings, "size");
    scene->size = size_for_test(settings, choose_size(inputs->arena, scene, lead));
    if (settings->draft == SWITCH_ON) scene->size = halved(scene->size);
    EACH (texture, scene->textures)
        if ((*texture)->in_use && ((*texture)->fit || (*texture)->kind == TEXTURE_TEXT))
            lay_out_texture(inputs, *texture, scene->size);
    settings_blame(log, settings, "audio");
    const MediaInfo *audio = probe_given_audio(scene, inputs);
    start_clock(inputs->arena, scene);
    set_length(inputs->arena, scene,
               is_given(settings->duration) ? settings->duration
                                            : default_duration(scene, lead, audio));
    log_blame(log, NULL);
    time_frame_keys(scene);
    carry_over_footage(inputs->arena, scene, audio);
    check_buffers(inputs->arena, scene);
    log_blame(log, NULL);
    find_state(inputs->arena, scene);
}
