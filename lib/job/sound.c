#include "job/sound.h"

#include "scene/clock.h"

/* In samples. Going to and fro between two places in a sound costs a seek each time. */
enum { STRETCH = 1 << 17 };

static const Fade no_fade = {0};

int film_sample_rate(const Scene *scene) {
    return scene->sound ? SOUND_SAMPLE_RATE : mix_sample_rate(scene->soundtrack);
}

static int64_t samples_in(const Scene *scene, Rational time) {
    return ratio_floor(ratio_mul(time, whole(film_sample_rate(scene))));
}

static bool read_source(FilmSound *s, int64_t first, int count, float *stereo) {
    const Scene *scene = s->job->scene;
    if (scene->sound)
        return renderer_sound(s->job->renderer, first + samples_in(scene, scene->start), count,
                              stereo);
    if (!s->mix) s->mix = mix_open(&s->job->log, scene->soundtrack);
    return s->mix && mix_read(s->mix, first, count, stereo);
}

static bool read_ahead(FilmSound *s, Fade fade, int64_t first) {
    const Scene *scene = s->job->scene;
    if (s->ahead && first == s->ahead_first) return true;
    if (!s->ahead) s->ahead = allocate(&s->job->log, STRETCH, 2 * sizeof *s->ahead);
    s->ahead_first = first;
    const int64_t loop = samples_in(scene, playing_time(scene, scene_length(scene)));
    const int count = (int)MIN(STRETCH, samples_in(scene, fade.length) - first);
    return s->ahead && read_source(s, loop + first, count, s->ahead) &&
           fade_samples(&s->job->log, no_fade, fade, film_sample_rate(scene), first, count,
                        s->ahead);
}

static bool crossfade(FilmSound *s, int64_t first, int count, float *stereo) {
    const Scene *scene = s->job->scene;
    const Fade fade = {whole(0), playing_time(scene, scene->settings.crossfade)};
    if (!fade_samples(&s->job->log, fade, no_fade, film_sample_rate(scene), first, count, stereo))
        return false;
    const int64_t end = MIN(first + count, samples_in(scene, fade.length));
    for (int64_t sample = MAX(first, 0); sample < end; sample++) {
        const int64_t within = sample % STRETCH;
        if (!read_ahead(s, fade, sample - within)) return false;
        for (int side = 0; side < 2; side++)
            stereo[2 * (sample - first) + side] += s->ahead[2 * within + side];
    }
    return true;
}

bool film_sound_read(void *sound, int64_t first, int count, float *stereo) {
    FilmSound *s = sound;
    const Scene *scene = s->job->scene;
    /* The whole of the last frame is silent, as the whole of it is black. */
    const Rational last_frame = ratio_div(whole(scene->frames - 1), scene->fps);
    const Rational falling = playing_time(scene, scene->settings.fade_out);
    const Fade in = {whole(0), playing_time(scene, scene->settings.fade_in)};
    const Fade out = {ratio_sub(last_frame, falling), falling};
    return read_source(s, first, count, stereo) && crossfade(s, first, count, stereo) &&
           fade_samples(&s->job->log, in, out, film_sample_rate(scene), first, count, stereo);
}

void film_sound_end(FilmSound *s) {
    mix_close(s->mix);
    free(s->ahead);
}
