/* Gets a pass's inputs onto the device. A picture goes up once, and again only when it changes. */
#include "render/state.h"

static GLenum gl_shape(Shape shape) {
    return shape == SHAPE_CUBE ? GL_TEXTURE_CUBE_MAP
           : shape == SHAPE_3D ? GL_TEXTURE_3D
                               : GL_TEXTURE_2D;
}

void make_samplers(Renderer *r) {
    static const GLint filters[] = {0, GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {0, GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (int filter = FILTER_NEAREST; filter <= FILTER_MIPMAP; filter++)
        for (int wrap = WRAP_CLAMP; wrap <= WRAP_MIRROR; wrap++) {
            GLuint *sampler = &r->samplers[filter][wrap];
            r->gl->GenSamplers(1, sampler);
            r->gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[filter]);
            r->gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                                     filters[MIN(filter, FILTER_LINEAR)]);
            for (int i = 0; i < COUNT(axes); i++)
                r->gl->SamplerParameteri(*sampler, axes[i], wraps[wrap]);
        }
}

static uint8_t *upload_space(Renderer *r, size_t size) {
    if (size > r->flipped_size) {
        free(r->flipped);
        r->flipped = allocate(r->log, size, 1);
        r->flipped_size = r->flipped ? size : 0;
    }
    return r->flipped;
}

static bool upload_picture(Renderer *r, const Texture *texture, GLenum target,
                           const Picture *picture) {
    if (MAX(picture->width, picture->height) > r->device->largest_texture)
        return fail(r->log, SV_INPUT, "%s is %dx%d, past this device's limit of %d a side",
                    texture->file.path, picture->width, picture->height,
                    r->device->largest_texture);
    const size_t row = (size_t)picture->width * pixel_size(picture->type);
    uint8_t *texels = texture->flip ? upload_space(r, row * (size_t)picture->height) : picture->top;
    if (!texels) return false;
    for (int y = 0; texture->flip && y < picture->height; y++)
        memcpy(texels + row * (size_t)y, picture_row(picture, picture->height - 1 - y), row);
    r->gl->TexImage2D(target, 0, texture->red_only ? GL_R8 : (GLint)pixel_format(picture->type),
                      picture->width, picture->height, 0, GL_RGBA, pixel_component(picture->type),
                      texels);
    return true;
}

static bool load_stills(Renderer *r, const Texture *texture) {
    const GLenum shape = gl_shape(texture->shape);
    for (int face = 0; face < face_count(shape); face++) {
        /* Turning each face over also trades the top for the bottom. */
        const int source = texture->flip && face / 2 == 1 ? face ^ 1 : face;
        Reel *reel = reel_open(r->log, texture->media[source]);
        const Picture *picture = reel ? reel_next(reel) : NULL;
        const bool ok = picture && upload_picture(r, texture, face_target(shape, face), picture);
        reel_close(reel);
        if (!ok) return false;
        detail(r->log, "uploaded %s", texture->file.path);
    }
    return true;
}

static bool load_volume(Renderer *r, const VolumeInfo *volume) {
    static const GLenum layouts[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    void *texels = volume_read(r->log, volume);
    if (!texels) return false;
    r->gl->TexImage3D(GL_TEXTURE_3D, 0, volume->is_float ? GL_RGBA32F : GL_RGBA8, volume->width,
                      volume->height, volume->depth, 0, layouts[volume->channels - 1],
                      volume->is_float ? GL_FLOAT : GL_UNSIGNED_BYTE, texels);
    free(texels);
    return true;
}

static bool load_generated(Renderer *r, const Texture *texture) {
    const GLenum shape = gl_shape(texture->shape);
    const Extent e = texture_extent(r->scene, texture, whole(0));
    uint8_t *texels = upload_space(r, (size_t)e.width * (size_t)(e.height * e.depth) * 4);
    for (int face = 0; texels && face < face_count(shape); face++) {
        generate_texels(texture, e, face, texels);
        if (shape == GL_TEXTURE_3D)
            r->gl->TexImage3D(shape, 0, GL_RGBA8, e.width, e.height, e.depth, 0, GL_RGBA,
                              GL_UNSIGNED_BYTE, texels);
        else
            r->gl->TexImage2D(face_target(shape, face), 0, GL_RGBA8, e.width, e.height, 0, GL_RGBA,
                              GL_UNSIGNED_BYTE, texels);
    }
    return texels != NULL;
}

static bool load_audio(Renderer *r, const Texture *texture, TextureState *state, Rational time) {
    SpectrumRows rows;
    if (texture->kind == TEXTURE_BEAT) {
        generate_beat(time, &rows);
    } else {
        if (!state->spectrum) state->spectrum = spectrum_open(r->log, texture->media[0]);
        if (!state->spectrum || !spectrum_at(state->spectrum, time, &rows)) return false;
    }
    const int width = texture_extent(r->scene, texture, time).width;
    const bool two_kinds = texture->audio_layout == AUDIO_LEVELS_AND_WAVE;
    uint8_t *texels = upload_space(r, (size_t)width * 2 * 4), *texel = texels;
    if (!texels) return false;
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < width; x++, texel += 4) {
            const uint8_t *row = (two_kinds ? y == 0 : texture->audio_layout == AUDIO_LEVELS)
                                     ? rows.levels
                                     : rows.wave;
            const uint8_t value = row[x * SPECTRUM_WIDTH / width], others = two_kinds ? 0 : value;
            memcpy(texel, (const uint8_t[]){value, others, others, 255}, 4);
        }
    r->gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return true;
}

static bool load_video(Renderer *r, const Texture *texture, TextureState *state, Rational time,
                       bool *changed) {
    if (!state->reel) state->reel = reel_open(r->log, texture->media[0]);
    const Picture *picture = state->reel ? reel_at(state->reel, time, changed) : NULL;
    return picture && (!*changed || upload_picture(r, texture, GL_TEXTURE_2D, picture));
}

static bool refresh(Renderer *r, const Texture *texture, TextureState *state, Rational time) {
    const bool audio = texture_is_audio(texture),
               video = texture->media[0] && texture->media[0]->kind == MEDIA_VIDEO;
    if (state->loaded && (!(audio || video) || ratio_compare(time, state->time) == 0)) return true;
    bool changed = true;
    state->time = time;
    state->loaded = audio                           ? load_audio(r, texture, state, time)
                    : video                         ? load_video(r, texture, state, time, &changed)
                    : texture->volume               ? load_volume(r, texture->volume)
                    : texture->kind == TEXTURE_FILE ? load_stills(r, texture)
                                                    : load_generated(r, texture);
    if (state->loaded && changed && texture->mipmapped)
        r->gl->GenerateMipmap(gl_shape(texture->shape));
    return state->loaded;
}

bool bind_input(Renderer *r, const Binding *binding, Rational time) {
    const Gl *gl = r->gl;
    const Texture *texture = binding->texture;
    if (!texture) {
        gl->BindTexture(gl_shape(binding->shape), 0);
        return true;
    }
    if (texture->target) {
        const TargetState *target = &r->targets[texture->target->index];
        gl->BindTexture(gl_shape(texture->shape), target->sides[target->front].texture);
        return true;
    }
    TextureState *state = &r->textures[texture->index];
    if (!state->id) gl->GenTextures(1, &state->id);
    gl->BindTexture(gl_shape(texture->shape), state->id);
    return refresh(r, texture, state, ratio_add(time, texture->start));
}

void close_textures(Renderer *r) {
    for (int i = 0; r->textures && i < r->scene->textures.count; i++) {
        reel_close(r->textures[i].reel);
        spectrum_close(r->textures[i].spectrum);
    }
    free(r->flipped);
}
