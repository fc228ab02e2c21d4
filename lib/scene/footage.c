#include "scene/footage.h"

#include "decode/timecode.h"

static bool is_clip(const Texture *texture) {
    return texture_is_kind(texture, MEDIA_VIDEO) && !texture_is_audio(texture);
}

const Texture *leading_video(const Scene *scene) {
    EACH (texture, scene->textures)
        if ((*texture)->from_media && is_clip(*texture)) return *texture;
    return NULL;
}

void choose_rate(Arena *arena, Scene *scene, Rational default_fps) {
    const Texture *lead = leading_video(scene);
    /* A default below 60 is a format's ceiling, which a faster video must not break. */
    const bool follows =
        lead && !is_given(scene->settings.fps) &&
        (default_fps.num >= 60 || ratio_compare(lead->media[0]->nominal_fps, default_fps) < 0);
    if (follows) scene->fps = lead->media[0]->nominal_fps;
    EACH (texture, scene->textures)
        if (is_clip(*texture))
            (*texture)->media[0] = media_paced(arena, (*texture)->media[0], scene->fps);
    if (follows && lead->media[0]->rate_varies)
        warn(arena->log, SV_INPUT,
             "%s has a variable rate, with pictures too close together for %g fps, so some are "
             "dropped; choose a rate with --fps",
             lead->media[0]->name, ratio_value(scene->fps));
}

static bool takes_sound_from_files(const Scene *scene) {
    return !scene->settings.no_audio && !scene->sound;
}

const MediaInfo *probe_given_audio(const Scene *scene, Inputs *inputs) {
    if (!takes_sound_from_files(scene) || !scene->settings.audio.path) return NULL;
    const MediaInfo *media = media_probe(inputs, scene->settings.audio, whole(1));
    if (!media->has_sound) reject(inputs->arena, SV_INPUT, "--audio: %s has no sound", media->name);
    return media;
}

static MixTrack track_of(const Scene *scene, const Texture *texture) {
    return (MixTrack){.media = texture->media[0],
                      .offset = ratio_add(scene->start, texture->start),
                      .plays_once = texture->plays_once};
}

/* The sounds follow `progress`, which is 0 on the first frame and 1 on the last. */
static void cross_fade(Arena *arena, Scene *scene) {
    const Fade fade = {whole(0), ratio_div(whole(MAX(scene->frames - 1, 1)), scene->fps)};
    EACH (binding, scene->image->bindings) {
        const Texture *texture = binding->texture;
        if (!binding->side || !texture || !texture->from_media || !is_clip(texture) ||
            !texture->media[0]->has_sound)
            continue;
        MixTrack track = track_of(scene, texture);
        *(binding->side == SIDE_FROM ? &track.out : &track.in) = fade;
        PUSH(arena, scene->soundtrack, track);
    }
}

static Fade fade_between(const Scene *scene, const Shot *from, const Shot *to) {
    return (Fade){ratio_sub(to->start, scene->start), ratio_sub(from->end, to->start)};
}

/* Each clip's sound fades over the overlaps with its neighbours, be they clips or not. */
static void mix_reel(Arena *arena, Scene *scene) {
    EACH (shot, scene->reel) {
        if (!is_clip(shot->texture) || !shot->texture->media[0]->has_sound) continue;
        MixTrack track = track_of(scene, shot->texture);
        if (shot > scene->reel.at) track.in = fade_between(scene, shot - 1, shot);
        if (shot < scene->reel.at + scene->reel.count - 1)
            track.out = fade_between(scene, shot, shot + 1);
        PUSH(arena, scene->soundtrack, track);
    }
}

static void choose_soundtrack(Arena *arena, Scene *scene, const MediaInfo *given_audio) {
    if (given_audio)
        PUSH(arena, scene->soundtrack, (MixTrack){.media = given_audio, .offset = scene->start});
    if (given_audio || !takes_sound_from_files(scene)) return;
    (scene->reel.count ? mix_reel : cross_fade)(arena, scene);
    if (scene->soundtrack.count) return;
    const Texture *lead = leading_video(scene);
    const Texture *source = lead && lead->media[0]->has_sound ? lead : NULL;
    EACH (texture, scene->textures)
        if (!source && (*texture)->media[0] && texture_is_audio(*texture)) source = *texture;
    if (source) PUSH(arena, scene->soundtrack, track_of(scene, source));
}

/* Only where the user chose no rate, or no sound, by other means. A sequence has neither. */
static void warn_of_unused(Log *log, const Scene *scene, const MediaInfo *clip) {
    const bool loses_rate = clip->timeline && !is_given(scene->settings.fps) &&
                            !leading_video(scene) &&
                            ratio_compare(clip->nominal_fps, scene->fps) != 0;
    const bool loses_sound =
        clip->has_sound && takes_sound_from_files(scene) && !scene->soundtrack.count;
    if (loses_rate)
        warn(log, SV_USAGE,
             "%s is bound with -t, so its rate of %.5g fps is not used and the film has %.5g; give "
             "it as MEDIA, or give --fps",
             clip->name, ratio_value(clip->nominal_fps), ratio_value(scene->fps));
    if (loses_sound)
        warn(log, SV_USAGE,
             "%s is bound with -t, so its sound is not used; give it as MEDIA or as --audio, or "
             "give --no-audio",
             clip->name);
}

void carry_over_footage(Arena *arena, Scene *scene, const MediaInfo *given_audio) {
    choose_soundtrack(arena, scene, given_audio);
    EACH (texture, scene->textures)
        if (is_clip(*texture) && (*texture)->from_command && !(*texture)->from_media)
            warn_of_unused(arena->log, scene, (*texture)->media[0]);
    const Texture *lead = leading_video(scene);
    if (lead && !scene->reel.count)
        scene->timecode = timecode_after(
            arena, lead->media[0]->timecode, lead->media[0]->nominal_fps,
            ratio_wrap(texture_time(lead, scene->start), lead->media[0]->duration), scene->fps);
}
