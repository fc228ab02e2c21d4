#include "scene/values.h"

#include "scene/buttons.h"
#include "scene/clock.h"
#include "scene/shots.h"
#include "scene/sizes.h"

#include <math.h>
#include <time.h>

static void put(double *numbers, double x, double y, double z, double w) {
    memcpy(numbers, (double[]){x, y, z, w}, 4 * sizeof *numbers);
}

static void date_at(const Scene *scene, Rational time, int first_month, double *numbers) {
    const time_t seconds = scene->date + ratio_floor(time);
    struct tm date;
    gmtime_r(&seconds, &date);
    put(numbers, date.tm_year + 1900, date.tm_mon + first_month, date.tm_mday,
        date.tm_hour * 3600 + date.tm_min * 60 + date.tm_sec +
            ratio_value(ratio_wrap(time, whole(1))));
}

static void texture_value(const Scene *scene, const Texture *texture, Feed feed, Rational time,
                          double *numbers) {
    const Extent extent = texture_extent(scene, texture, time);
    if (feed == FEED_TEXTURE_SIZE) put(numbers, extent.width, extent.height, extent.depth, 0);
    if (feed == FEED_TEXTURE_TEXEL) put(numbers, 1.0 / extent.width, 1.0 / extent.height, 0, 0);
    if (feed == FEED_TEXTURE_BOUND) numbers[0] = 1;
    if (feed == FEED_TEXTURE_RECT) put(numbers, 0, 0, 1, 1);
    if (feed == FEED_TEXTURE_TIME && texture->kind == TEXTURE_BEAT) numbers[0] = ratio_value(time);
    const MediaInfo *media = texture->media[0];
    if (!media || media->kind == MEDIA_IMAGE) return;
    time = texture_time(texture, time);
    if (media->kind == MEDIA_VIDEO) time = ratio_wrap(time, media->duration);
    if (feed == FEED_TEXTURE_TIME) numbers[0] = ratio_value(time);
    if (feed == FEED_TEXTURE_DURATION) numbers[0] = ratio_value(media->duration);
    if (media->kind != MEDIA_VIDEO) return;
    if (feed == FEED_TEXTURE_FPS) numbers[0] = ratio_value(media->fps);
    if (feed == FEED_TEXTURE_FRAME) numbers[0] = (double)ratio_floor(ratio_mul(time, media->fps));
    if (feed == FEED_TEXTURE_FRAMES) numbers[0] = (double)media->frames;
}

static double progress_at(const Scene *scene, Rational time) {
    if (scene->frames < 2) return 0;
    const Rational length = ratio_mul(whole(scene->frames - 1), scene->step);
    return fmin(fmax(ratio_value(ratio_div(ratio_sub(time, scene->start), length)), 0), 1);
}

/* Motion blur leaves the first and last frames alone, so that they are purely the two inputs. */
static double progress_of(const Scene *scene, const Moment *moment) {
    if (scene->reel.count) return shots_progress(scene, moment->media_time, moment->time);
    const double unblurred = progress_at(scene, moment->media_time);
    return unblurred > 0 && unblurred < 1 ? progress_at(scene, moment->time) : unblurred;
}

/* One channel of xterm's 256 colours: 16 named ones, a cube of 6 levels a side, and 24 greys. */
static int terminal_color(int index, int channel) {
    if (index == 7 || index == 8) return index == 7 ? 229 : 127;
    if (index < 16) return (index >> channel & 1) * (index < 8 ? 205 : 255);
    if (index >= 232) return 8 + 10 * (index - 232);
    const int level = (index - 16) / (channel == 0 ? 36 : channel == 1 ? 6 : 1) % 6;
    return level ? 55 + 40 * level : 0;
}

/* The nudge keeps 0.29 of 100 from being pixel 28. */
static double whole_pixel(double fraction, int side) { return floor(fraction * side + 1e-9); }

static void mouse_value(const Mouse *mouse, Feed feed, const Moment *moment, Size size,
                        double *numbers) {
    /* glslViewer's pointer rests at the top left. */
    double place[2] = {0, feed == FEED_MOUSE_PIXELS};
    tracks_at(mouse->place, ratio_value(moment->time), place);
    const ButtonState button = button_at(&mouse->button, moment->media_time, moment->delta);
    if (feed == FEED_MOUSE) put(numbers, place[0], place[1], 0, 0);
    if (feed == FEED_MOUSE_PIXELS)
        put(numbers, place[0] * size.width, place[1] * size.height, 0, 0);
    if (feed == FEED_MOUSE_BUTTON) numbers[0] = button.held;
    if (feed == FEED_MOUSE_CLICKS && button.ever_pressed)
        put(numbers, whole_pixel(place[0], size.width), whole_pixel(place[1], size.height),
            fabs(whole_pixel(button.x, size.width)) * (button.held ? 1 : -1),
            fabs(whole_pixel(button.y, size.height)) * (button.pressed ? 1 : -1));
}

void value_at(const Scene *scene, const Pass *pass, const Value *value, const Moment *moment,
              double *numbers) {
    const double width = moment->resolution.width, height = moment->resolution.height;
    memset(numbers, 0, (size_t)MAX(FEWEST_FILLED, value_count(value)) * sizeof *numbers);
    switch (value->feed) {
    case FEED_NONE:
    case FEED_VOLUME:
    case FEED_BANDS:
    case FEED_ZERO: break;
    case FEED_KEYS: tracks_at(value->tracks, ratio_value(moment->time), numbers); break;
    case FEED_LIVE:
        memcpy(numbers, value->live, (size_t)value_count(value) * sizeof *numbers);
        break;
    case FEED_ONE: put(numbers, 1, 1, 1, 1); break;
    case FEED_IDENTITY:
        for (int i = 0; i < value->uniform.columns; i++) numbers[i * (value->uniform.rows + 1)] = 1;
        break;
    case FEED_TIME: numbers[0] = ratio_value(moment->time); break;
    case FEED_DELTA: numbers[0] = ratio_value(moment->delta); break;
    case FEED_DELTA_AFTER_FIRST: numbers[0] = moment->frame ? ratio_value(moment->delta) : 0; break;
    case FEED_FRAME: numbers[0] = (double)moment->frame; break;
    case FEED_FRAME_FROM_ONE: numbers[0] = (double)moment->frame + 1; break;
    case FEED_FPS: numbers[0] = ratio_value(pass_rate(scene, pass)); break;
    case FEED_DURATION: numbers[0] = ratio_value(scene_length(scene)); break;
    case FEED_FADE: numbers[0] = fade_level(scene, moment->time); break;
    case FEED_CROSSFADE: numbers[0] = crossfade_share(scene, moment->time); break;
    case FEED_UNCLAMPED: numbers[0] = moment->unclamped; break;
    case FEED_SAMPLE_RATE: numbers[0] = SOUND_SAMPLE_RATE; break;
    case FEED_PROGRESS: numbers[0] = progress_of(scene, moment); break;
    case FEED_RESOLUTION: put(numbers, width, height, 1, 0); break;
    case FEED_ASPECT: put(numbers, width / height, 1, 0, 0); break;
    case FEED_PIXEL: put(numbers, 1 / width, 1 / height, 0, 0); break;
    case FEED_VIEWPORT: put(numbers, 0, 0, width, height); break;
    case FEED_UNIT_TO_CLIP:
        memcpy(numbers, (double[]){2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1},
               16 * sizeof *numbers);
        break;
    case FEED_PALETTE:
        for (int i = 0; i < MIN(value_count(value), 256 * 3); i++)
            numbers[i] = terminal_color(i / 3, i % 3) / 255.0;
        break;
    case FEED_MOUSE:
    case FEED_MOUSE_PIXELS:
    case FEED_MOUSE_CLICKS:
    case FEED_MOUSE_BUTTON:
        mouse_value(&scene->mouse, value->feed, moment,
                    draws_cube(pass) ? scene->size : moment->resolution, numbers);
        break;
    case FEED_DATE:
    case FEED_CALENDAR_DATE:
        date_at(scene, moment->time, value->feed == FEED_CALENDAR_DATE, numbers);
        break;
    default: {
        const Binding *binding = pass_binding(pass, value->sampler);
        if (binding && binding->texture)
            texture_value(scene, texture_shown(scene, binding, moment->media_time), value->feed,
                          moment->media_time, numbers);
    }
    }
}
