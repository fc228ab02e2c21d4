#include "scene/shots.h"

enum { DEFAULT_HOLD = 3, DEFAULT_OVERLAP = 1 };

/* Two shots are on show at most, so a shot's transitions must not meet. */
static void check_room(Arena *arena, const Scene *scene, int place, Rational overlap) {
    const Shot *shot = &scene->reel.at[place];
    const Rational length = ratio_sub(shot->end, shot->start);
    const int transitions = (place > 0) + (place < scene->reel.count - 1);
    if (ratio_compare(length, ratio_mul(whole(transitions), overlap)) >= 0) return;
    settings_blame(arena->log, &scene->settings, "overlap");
    reject(arena, SV_USAGE, "%s lasts %g s, too short for %s of %g s; give %s--overlap %g or less",
           shot->texture->file.path, ratio_value(length),
           transitions == 1 ? "an overlap" : "two overlaps", ratio_value(overlap),
           texture_is_kind(shot->texture, MEDIA_IMAGE) ? "a longer --hold, or " : "",
           (double)ratio_floor(ratio_mul(length, ratio(1000, transitions))) / 1000);
}

/* Given alone, either is of use: it is what asks for a reel. */
static void warn_of_idle_time(Arena *arena, const Scene *scene, const char *option,
                              const char *reason) {
    const Given *given = settings_given(&scene->settings, option);
    if (is_given(scene->settings.hold) && is_given(scene->settings.overlap) && !given->where)
        warn(arena->log, SV_USAGE, "--%s has no effect, since %s", option, reason);
}

void time_shots(Arena *arena, Scene *scene) {
    const Settings *settings = &scene->settings;
    const Rational hold = is_given(settings->hold) ? settings->hold : whole(DEFAULT_HOLD);
    const Rational overlap =
        is_given(settings->overlap) ? settings->overlap : whole(DEFAULT_OVERLAP);
    Rational start = whole(0);
    bool has_picture = false;
    EACH (shot, scene->reel) {
        const MediaInfo *media = shot->texture->media[0];
        if (media->kind == MEDIA_AUDIO)
            reject(arena, SV_USAGE,
                   "%s is sound, and a reel is made of pictures and videos; give it with --audio",
                   media->name);
        shot->start = start;
        shot->end = ratio_add(start, media->kind == MEDIA_IMAGE ? hold : media->duration);
        shot->texture->start = ratio_sub(whole(0), start);
        check_room(arena, scene, (int)(shot - scene->reel.at), overlap);
        start = ratio_sub(shot->end, overlap);
        has_picture |= media->kind == MEDIA_IMAGE;
    }
    if (scene->reel.count && !has_picture)
        warn_of_idle_time(arena, scene, "hold", "each video of a reel lasts its own length");
    else if (scene->reel.count == 1)
        warn_of_idle_time(arena, scene, "overlap", "the reel has only one picture");
}

/* The shots on the two sides of the transition. Outside an overlap they are the same. */
typedef struct {
    const Shot *from, *to;
} Pair;

static Pair pair_at(const Scene *scene, Rational time) {
    const Shot *first = scene->reel.at, *to = first;
    for (const Shot *latest = first + scene->reel.count - 1; to < latest;) {
        const Shot *middle = to + (latest - to + 1) / 2;
        if (ratio_compare(middle->start, time) <= 0)
            to = middle;
        else
            latest = middle - 1;
    }
    return (Pair){to > first && ratio_compare(time, to[-1].end) < 0 ? to - 1 : to, to};
}

const Texture *texture_shown(const Scene *scene, const Binding *binding, Rational time) {
    if (!scene->reel.count || !binding->side) return binding->texture;
    const Pair pair = pair_at(scene, time);
    return (binding->side == SIDE_FROM ? pair.from : pair.to)->texture;
}

double shots_progress(const Scene *scene, Rational time, Rational blurred) {
    const Pair pair = pair_at(scene, time);
    if (pair.from == pair.to || ratio_compare(time, pair.to->start) <= 0) return 0;
    const Rational overlap = ratio_sub(pair.from->end, pair.to->start);
    return CLAMP(ratio_value(ratio_div(ratio_sub(blurred, pair.to->start), overlap)), 0, 1);
}
