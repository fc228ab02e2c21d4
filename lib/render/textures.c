#include "render/textures.h"

#include "decode/fit.h"
#include "decode/typeset.h"
#include "render/generated.h"
#include "render/hearing.h"
#include "render/keyboard.h"
#include "scene/live.h"
#include "stock/draw.h"

typedef struct {
    const Texture *holds; /* the shots of a reel take turns */
    Projector *projector;
    Fitter *fitter;
    Spectrum *spectrum;
    Rational time;     /* that it shows */
    uint64_t revision; /* of a picture from memory */
    bool loaded;
} TextureState;

struct Textures {
    Studio *studio;
    ImageId first_image;
    uint8_t *space; /* for texels on their way up */
    size_t space_size;
    TextureState states[];
};

Textures *textures_open(Studio *studio, ImageId first_image) {
    Textures *t = allocate(studio->log, 1,
                           sizeof *t + (size_t)studio->scene->textures.count * sizeof *t->states);
    if (!t) return NULL;
    t->studio = studio;
    t->first_image = first_image;
    return t;
}

static void close_state(TextureState *state) {
    projector_close(state->projector);
    fitter_close(state->fitter);
    spectrum_close(state->spectrum);
    *state = (TextureState){0};
}

void textures_close(Textures *t) {
    if (!t) return;
    for (int i = 0; i < t->studio->scene->textures.count; i++) close_state(&t->states[i]);
    free(t->space);
    free(t);
}

static size_t texel_count(Extent e) { return (size_t)e.width * (size_t)e.height * (size_t)e.depth; }

static uint8_t *upload_space(Textures *t, Extent extent, PixelType type) {
    const size_t size = texel_count(extent) * pixel_size(type);
    if (size > t->space_size) {
        free(t->space);
        t->space = allocate(t->studio->log, size, 1);
        t->space_size = t->space ? size : 0;
    }
    return t->space;
}

static ImageId own_image(const Textures *t, const Texture *texture) {
    return t->first_image + texture_image(texture);
}

static bool upload(const Textures *t, const Texture *texture, Extent extent, int face,
                   PixelType type, const void *texels) {
    Device *device = t->studio->device;
    return device->call->fill_image(
        device, own_image(t, texture),
        &(Upload){texture->shape, extent, texture->mipmapped, face, type, texels});
}

/* Widens texels of fewer than four channels as GL does: green and blue are 0, and alpha is 1. They
 * are `stride` components apart, and may be where `to` is if that is 4. */
static void widen(uint8_t *to, const uint8_t *from, size_t count, int channels, int stride,
                  PixelType type) {
    static const uint8_t bytes[] = {0, 0, 0, UINT8_MAX};
    static const uint16_t shorts[] = {0, 0, 0, UINT16_MAX};
    static const float floats[] = {0, 0, 0, 1};
    static const void *const blanks[] = {bytes, shorts, floats};
    const size_t size = pixel_size(type), given = size / 4 * (size_t)channels;
    for (size_t i = 0; i < count; i++, to += size, from += size / 4 * (size_t)stride) {
        memmove(to, from, given);
        memcpy(to + given, (const uint8_t *)blanks[type] + given, size - given);
    }
}

static bool upload_picture(Textures *t, const Texture *texture, int face, const Picture *picture) {
    Fitter **fitter = &t->states[texture->index].fitter;
    if (texture->fit) {
        if (!*fitter) *fitter = fitter_open(t->studio->log, texture->fit, texture->size);
        picture = *fitter ? fitter_run(*fitter, picture) : NULL;
        if (!picture) return false;
    }
    const int largest = t->studio->device->largest_image;
    if (MAX(picture->width, picture->height) > largest)
        return fail(t->studio->log, SV_INPUT, "%s is %dx%d, past this device's limit of %d a side",
                    texture->file.path ? texture->file.path : "a generated texture", picture->width,
                    picture->height, largest);
    const Extent extent = {picture->width, picture->height, 1};
    if (!texture->flip && !texture->red_only)
        return upload(t, texture, extent, face, picture->type, picture->top);
    uint8_t *texels = upload_space(t, extent, picture->type);
    if (!texels) return false;
    const size_t row = (size_t)picture->width * pixel_size(picture->type);
    for (int y = 0; y < picture->height; y++)
        memcpy(texels + row * (size_t)y,
               picture_row(picture, texture->flip ? picture->height - 1 - y : y), row);
    if (texture->red_only) widen(texels, texels, texel_count(extent), 1, 4, picture->type);
    return upload(t, texture, extent, face, picture->type, texels);
}

/* Turning each face over also trades the top for the bottom. */
static int source_face(const Texture *texture, int face) {
    return texture->flip && face / 2 == 1 ? face ^ 1 : face;
}

static bool load_stills(Textures *t, const Texture *texture) {
    for (int face = 0; face < shape_faces(texture->shape); face++) {
        Projector *projector =
            projector_open(t->studio->log, texture->media[source_face(texture, face)]);
        const Picture *picture = projector ? projector_next(projector) : NULL;
        const bool ok = picture && upload_picture(t, texture, face, picture);
        projector_close(projector);
        if (!ok) return false;
        detail(t->studio->log, "uploaded %s", texture->file.path);
    }
    Fitter **fitter = &t->states[texture->index].fitter;
    fitter_close(*fitter);
    *fitter = NULL;
    return true;
}

static bool load_text(Textures *t, const Texture *texture) {
    Canvas canvas = {0};
    const bool ok = typeset_draw(t->studio->log, texture->typeset, texture->size, &canvas) &&
                    upload_picture(t, texture, 0, &canvas.picture);
    canvas_free(&canvas);
    return ok;
}

static bool upload_layers(Textures *t, const Texture *texture, const Picture *layers) {
    const Extent extent = texture_extent(t->studio->scene, texture, whole(0));
    if (texture->shape == SHAPE_3D) {
        if (texture->red_only)
            widen(layers->top, layers->top, texel_count(extent), 1, 4, PIXELS_U8);
        return upload(t, texture, extent, 0, PIXELS_U8, layers->top);
    }
    for (int face = 0; face < shape_faces(texture->shape); face++) {
        Picture picture = *layers;
        picture.top = picture_row(layers, extent.height * source_face(texture, face));
        picture.height = extent.height;
        if (!upload_picture(t, texture, face, &picture)) return false;
    }
    return true;
}

static bool load_stock(Textures *t, const Texture *texture) {
    Canvas canvas = {0};
    const bool ok = stock_draw(t->studio->log, texture->stock, texture->typeset, &canvas) &&
                    upload_layers(t, texture, &canvas.picture);
    canvas_free(&canvas);
    return ok;
}

static bool load_volume(Textures *t, const Texture *texture) {
    const VolumeInfo *volume = texture->volume;
    const Extent extent = {volume->width, volume->height, volume->depth};
    const PixelType type = volume->is_float ? PIXELS_F32 : PIXELS_U8;
    uint8_t *stored = volume_read(t->studio->log, volume);
    uint8_t *texels = stored ? upload_space(t, extent, type) : NULL;
    if (texels)
        widen(texels, stored, texel_count(extent), volume->channels, volume->channels, type);
    free(stored);
    return texels && upload(t, texture, extent, 0, type, texels);
}

static bool load_generated(Textures *t, const Texture *texture) {
    const Extent extent = texture_extent(t->studio->scene, texture, whole(0));
    uint8_t *texels = upload_space(t, extent, PIXELS_U8);
    for (int face = 0; texels && face < shape_faces(texture->shape); face++) {
        generate_texels(texture, extent, face, texels);
        if (!upload(t, texture, extent, face, PIXELS_U8, texels)) return false;
    }
    return texels != NULL;
}

static Spectrum *spectrum_of(Textures *t, const Texture *texture) {
    TextureState *state = &t->states[texture->index];
    if (!state->spectrum) state->spectrum = spectrum_open(t->studio->log, texture->media[0]);
    return state->spectrum;
}

static bool load_audio(Textures *t, const Texture *texture, Rational time) {
    const Extent extent = texture_extent(t->studio->scene, texture, time);
    const AudioLayout layout = texture->audio_layout;
    const PixelType type = layout >= AUDIO_MAGNITUDES ? PIXELS_F32 : PIXELS_U8;
    void *texels = upload_space(t, extent, type);
    Spectrum *spectrum = texture->kind == TEXTURE_BEAT ? NULL : spectrum_of(t, texture);
    if (!texels || (!spectrum && texture->kind != TEXTURE_BEAT)) return false;
    if (type == PIXELS_F32) {
        if (!magnitude_texels(spectrum, time, layout, extent, texels)) return false;
    } else {
        SpectrumRows rows = {0};
        if (!spectrum) generate_beat(time, &rows);
        if (spectrum && !spectrum_at(spectrum, time, &rows)) return false;
        audio_texels(&rows, layout, extent, texels);
    }
    return upload(t, texture, extent, 0, type, texels);
}

bool textures_hear(Textures *t, Feed feed, Rational time, double *numbers) {
    const Texture *heard = t->studio->scene->heard;
    if (!heard) return true;
    Spectrum *spectrum = spectrum_of(t, heard);
    return spectrum && sound_levels(spectrum, texture_time(heard, time), feed, numbers);
}

static bool load_video(Textures *t, const Texture *texture, TextureState *state, Rational time,
                       bool *changed) {
    if (!state->projector) state->projector = projector_open(t->studio->log, texture->media[0]);
    const Picture *picture =
        state->projector ? projector_at(state->projector, time, changed) : NULL;
    return picture && (!*changed || upload_picture(t, texture, 0, picture));
}

/* A press shows for one step of whichever pass reads it, so the time alone does not decide. */
static bool update_keyboard(Textures *t, const Texture *texture, TextureState *state,
                            const Moment *moment) {
    const Scene *scene = t->studio->scene;
    if (state->loaded && !scene->keyboard) return true;
    const Extent extent = texture_extent(scene, texture, moment->media_time);
    uint8_t texels[KEYBOARD_MOST_ROWS][KEY_CODES][4];
    keyboard_texels(scene, moment, extent.height, texels);
    state->loaded = upload(t, texture, extent, 0, PIXELS_U8, texels);
    if (state->loaded) finish_image(t->studio, own_image(t, texture));
    return state->loaded;
}

/* The image is made anew, so that it keeps nothing of the last shot, not even its depth. */
static bool change_shot(const Textures *t, const Texture *texture, TextureState *state) {
    Device *device = t->studio->device;
    close_state(state);
    state->holds = texture;
    return device->call->make_image(device, own_image(t, texture),
                                    &(RenderTarget){.texels = TEXELS_BYTE}, (Size){1, 1});
}

static bool update_live(Textures *t, const Texture *texture, TextureState *state) {
    if (state->revision == texture->live->revision) return true;
    if (!upload_picture(t, texture, 0, &texture->live->picture)) return false;
    finish_image(t->studio, own_image(t, texture));
    state->revision = texture->live->revision;
    return true;
}

bool texture_update(Textures *t, const Texture *texture, const Moment *moment) {
    TextureState *state = &t->states[texture->index];
    if (texture->live) return update_live(t, texture, state);
    if (texture->kind == TEXTURE_KEYBOARD) return update_keyboard(t, texture, state, moment);
    if (texture->in_reel && state->holds != texture && !change_shot(t, texture, state))
        return false;
    const bool audio = texture_is_audio(texture), video = texture_is_kind(texture, MEDIA_VIDEO);
    const Rational time = texture_time(texture, moment->media_time);
    if (state->loaded && (!(audio || video) || ratio_compare(time, state->time) == 0)) return true;
    bool changed = true;
    state->time = time;
    state->loaded = audio                           ? load_audio(t, texture, time)
                    : video                         ? load_video(t, texture, state, time, &changed)
                    : texture->stock                ? load_stock(t, texture)
                    : texture->volume               ? load_volume(t, texture)
                    : texture->kind == TEXTURE_FILE ? load_stills(t, texture)
                    : texture->kind == TEXTURE_TEXT ? load_text(t, texture)
                                                    : load_generated(t, texture);
    if (state->loaded && changed) finish_image(t->studio, own_image(t, texture));
    return state->loaded;
}
