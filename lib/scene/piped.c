#include "scene/piped.h"

#include "base/bounds.h"
#include "base/text.h"

#define SAVE_IT "save the video to a file"

bool texture_is_piped(const Texture *texture) {
    return texture->from_media && texture->shape == SHAPE_2D && same(texture->file.path, "-");
}

/* NULL if the job reads its inputs once, from the start. */
static const char *rereads(const Scene *scene, const Texture *texture) {
    const Settings *settings = &scene->settings;
    if (settings->shards) return "--shard";
    if (settings->resume == SWITCH_ON) return "--resume";
    if (settings->crossfade.num) return "--crossfade";
    if (scene->sound_reads_buffers) return "a sound that reads a buffer";
    return texture->in_reel ? "a reel" : NULL;
}

void probe_piped(Arena *arena, Scene *scene, Texture *texture, int threads) {
    const char *option = rereads(scene, texture);
    if (option)
        reject(arena, SV_USAGE,
               "%s needs inputs that can be read again, and a pipe on standard input goes by "
               "once; " SAVE_IT,
               option);
    if (scene->piped)
        reject(arena, SV_USAGE, "- is given twice, and standard input goes by once; " SAVE_IT);
    texture->media[0] = media_probe_piped(arena, threads);
    texture->plays_once = true;
    scene->piped = texture;
}

static const char *uniform_of_length(Arena *arena, const Scene *scene) {
    const Passes passes = scene_passes(arena, scene);
    const char *found = NULL;
    EACH (pass, passes)
        EACH (value, (*pass)->values) {
            if (!value->uniform.used) continue;
            const Binding *of = value->sampler ? pass_binding(*pass, value->sampler) : NULL;
            if (of && of->texture == scene->piped &&
                (value->feed == FEED_TEXTURE_DURATION || value->feed == FEED_TEXTURE_FRAMES))
                reject(arena, SV_USAGE,
                       "the shader reads %s, which standard input tells only at its end; " SAVE_IT,
                       value->uniform.name);
            if (value->feed == FEED_PROGRESS || value->feed == FEED_DURATION)
                found = text_format(arena, "the shader's '%s'", value->uniform.name);
        }
    return found;
}

/* NULL if nothing does. */
static const char *needs_length(Arena *arena, const Scene *scene) {
    const Settings *settings = &scene->settings;
    const char *uniform = uniform_of_length(arena, scene);
    if (settings->time_is_share) return "a --time in percent";
    if (settings->fade_out.num) return "--fade-out";
    if (settings->sheet.width) return "--sheet";
    return uniform;
}

void settle_piped(Arena *arena, Scene *scene, const Texture *lead) {
    if (!scene->piped) return;
    if (!texture_is_kind(scene->piped, MEDIA_VIDEO)) {
        scene->piped = NULL; /* one picture, which has come whole */
        return;
    }
    scene->is_open_ended = !is_given(scene->settings.duration) && (!lead || lead == scene->piped);
    const char *needy = needs_length(arena, scene);
    if (needy && scene->is_open_ended)
        reject(arena, SV_USAGE,
               "%s needs the film's length, which standard input tells only at its end; give "
               "--duration, or " SAVE_IT,
               needy);
}

/* A tenth of the limit leaves room for a list of frames, and for buffers that step faster. */
Rational piped_bound(const Scene *scene) { return ratio_div(whole(LIMIT_FRAMES / 10), scene->fps); }

bool piped_has_ended(const Scene *scene, Rational time, bool *has_ended) {
    bool lasts = true;
    const bool is_read =
        media_lasts(scene->piped->media[0], texture_time(scene->piped, time), &lasts);
    *has_ended = !lasts;
    return is_read;
}
