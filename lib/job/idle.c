#include "job/idle.h"

#include "base/text.h"
#include "encode/libav.h"
#include "options/texture_keys.h"
#include "output/names.h"

#define NO_EFFECT "has no effect, since "

/* ---- What a scene's pictures depend on ---- */

static bool any_used_value(Arena *arena, const Scene *scene, bool (*test)(const Value *value)) {
    const Passes passes = scene_passes(arena, scene);
    EACH (pass, passes)
        EACH (value, (*pass)->values)
            if (value->uniform.used && test(value)) return true;
    return false;
}

static bool is_date(const Value *value) {
    return value->feed == FEED_DATE || value->feed == FEED_CALENDAR_DATE;
}

static bool tells_length(const Value *value) {
    return value->feed == FEED_PROGRESS || value->feed == FEED_DURATION;
}

static bool tells_step(const Value *value) {
    return value->feed == FEED_DELTA || value->feed == FEED_DELTA_AFTER_FIRST ||
           value->feed == FEED_FRAME || value->feed == FEED_FRAME_FROM_ONE ||
           value->feed == FEED_FPS || value->feed == FEED_PROGRESS;
}

/* Whether the picture at a given time depends on the time between frames. */
static bool depends_on_step(Arena *arena, const Scene *scene) {
    return scene->stateful || scene->warmup || scene->settings.motion_blur > 1 ||
           any_used_value(arena, scene, tells_step);
}

static bool depends_on_length(Arena *arena, const Scene *scene) {
    EACH (given, scene->settings.given)
        if (given->is_on && given->needs & USES_LENGTH) return true;
    return scene->settings.time_is_share || any_used_value(arena, scene, tells_length) ||
           (scene->settings.loop && depends_on_step(arena, scene));
}

static bool is_still(const Destination *destination) {
    const Settings *settings = &destination->plan->settings;
    return !settings->frames && !is_sheet(destination->plan) &&
           (is_given(settings->time) ||
            (format_is(destination->format, FORMAT_STILL) && !is_sequence(destination)));
}

/* ---- Options. Each of these finishes the sentence that an option's name begins, or is NULL. ----
 */

static const char *unmet_by_scene(Arena *arena, const Scene *scene, unsigned needs) {
    const bool has_grid = scene->samples > 1, has_blur = scene->settings.motion_blur > 1;
    if (needs & (NEEDS_NO_DRAFT | NEEDS_GRID) && scene->settings.draft == SWITCH_ON)
        return NO_EFFECT "--draft takes one sample a pixel and the fastest preset";
    if (needs & NEEDS_GRID && !has_grid)
        return NO_EFFECT "there is one sample a pixel; see --samples";
    if (needs & NEEDS_BLUR && !has_blur) return NO_EFFECT "there is no --motion-blur";
    if (needs & NEEDS_SUM && !has_grid && !has_blur)
        return NO_EFFECT "no samples are averaged; see --samples and --motion-blur";
    if (needs & NEEDS_CHOICE_OF_SAMPLES && scene->settings.sampling == SAMPLING_ADAPTIVE &&
        (has_blur || scene->image->vertex))
        return NO_EFFECT "the whole grid is shaded under --motion-blur and --vertex";
    if (needs & NEEDS_DATE && !any_used_value(arena, scene, is_date))
        return NO_EFFECT "the shader does not read the date";
    if (needs & NEEDS_MOUSE && !scene->reads_mouse)
        return NO_EFFECT "the shader does not read the mouse, or -u sets it";
    if (needs & NEEDS_KEYBOARD && !scene->reads_keyboard)
        return NO_EFFECT "no input is the keyboard; bind one with -t NAME=builtin:keyboard";
    if (needs & NEEDS_KEYS && !scene->eases)
        return NO_EFFECT "nothing has two keys; see -u NAME@TIME=V and --keys";
    if (needs & NEEDS_EXPORT && !scene->has_export) return NO_EFFECT "no Shadertoy export is read";
    if (needs & NEEDS_GLSL && scene->is_export && scene->settings.dialect != DIALECT_SHADERTOY)
        return NO_EFFECT "a JSON file is always read as a Shadertoy export";
    if (needs & NEEDS_NO_COMMON_TAB && scene->has_common_tab)
        return "does not reach an export that has a Common tab of its own";
    if (needs & NEEDS_BUFFERS && !scene->buffers.count)
        return NO_EFFECT "the shader has no buffers";
    if (needs & NEEDS_MEDIA && !scene->settings.media.count)
        return NO_EFFECT "no pictures or videos follow the shader";
    const char *lost = needs & NEEDS_UNBUFFERED_GRID && has_grid   ? "antialiased"
                       : needs & NEEDS_UNBUFFERED_BLUR && has_blur ? "blurred"
                                                                   : NULL;
    if (!lost || !scene->buffers.count) return NULL;
    return text_format(arena, "reaches the final pass only: buffers, such as '%s', are not %s",
                       scene->buffers.at[0]->name, lost);
}

static bool shader_reads_audio(const Scene *scene) {
    EACH (texture, scene->textures)
        if ((*texture)->in_use && same((*texture)->file.path, scene->settings.audio.path))
            return true;
    return false;
}

static const char *unmet_by_outputs(Arena *arena, const Scene *scene, const Plan *plan,
                                    unsigned needs) {
    bool has_sound = false, holds_sound = false, has_tags = false, rounds = false, moves = false;
    EACH (each, plan->destinations) {
        moves |= !is_still(each);
        has_sound |= each->sound.codec != NULL;
        holds_sound |= each->format->sound_codecs != NULL;
        has_tags |= format_is(each->format, FORMAT_VIDEO) || same(each->format->name, "apng");
        rounds |= each->count &&
                  (each->rendition != RENDITION_UNCLAMPED || is_hdr(each->encoder.transfer));
    }
    if (needs & NEEDS_PICTURES && !plan->needs.count) return NO_EFFECT "no output holds pictures";
    if (needs & NEEDS_FILM && !moves && !depends_on_length(arena, scene))
        return NO_EFFECT "only a still is written; --time picks its moment";
    if (needs & NEEDS_LISTENER && !has_sound && !shader_reads_audio(scene))
        return holds_sound ? "gives no sound, since --frames does not name one unbroken run"
                           : "gives no sound, since no output holds any";
    if (needs & NEEDS_TAGS && !has_tags && plan->settings.transfer == TRANSFER_BT709)
        return NO_EFFECT "only videos and APNG have that tag";
    if (needs & NEEDS_ROUNDING && !rounds) return NO_EFFECT "float outputs are not rounded";
    return NULL;
}

static void say_idle(Arena *arena, const char *where, const char *subject, const char *reason) {
    log_blame(arena->log, where);
    warn(arena->log, SV_USAGE, "%s %s", subject, reason);
    log_blame(arena->log, NULL);
}

static void report(Arena *arena, const Settings *settings, const Given *given, const char *reason,
                   Strings *idle) {
    if (!reason || !given->is_on) return;
    if (!given->where) PUSH(arena, *idle, given->name);
    if (strings_have(settings->excused, "all") ||
        (!given->where && strings_have(settings->excused, given->name)))
        return;
    say_idle(arena, given->where, text_format(arena, "--%s", given->name), reason);
}

static bool is_on_command_line(const Settings *settings, const char *name) {
    const Given *given = settings_given(settings, name);
    return given && !given->where;
}

/* A pragma is not at fault if the command line took away what it needs. */
static bool is_overruled(const Settings *settings, const Given *given) {
    if (given->needs & (NEEDS_NO_DRAFT | NEEDS_GRID | NEEDS_SUM) && settings->draft == SWITCH_ON)
        return given->where;
    return given->where &&
           ((given->needs & (NEEDS_GRID | NEEDS_SUM) && is_on_command_line(settings, "samples")) ||
            (given->needs & (NEEDS_BLUR | NEEDS_SUM) &&
             is_on_command_line(settings, "motion-blur")));
}

/* ---- Macros ---- */

static bool is_consulted(Arena *arena, const Scene *scene, const char *define) {
    const Passes passes = scene_passes(arena, scene);
    EACH (pass, passes)
        if (strings_have((*pass)->fragment->used_defines, define) ||
            ((*pass)->vertex && strings_have((*pass)->vertex->used_defines, define)))
            return true;
    return false;
}

/* Each counts as an option of its own, since the jobs of a batch may each use another. */
static void check_defines(Arena *arena, const Scene *scene, Strings defines, Strings *idle) {
    EACH (define, defines)
        if (!is_consulted(arena, scene, *define))
            report(arena, &scene->settings,
                   &(Given){.name = text_format(arena, "define %s", *define), .is_on = true},
                   NO_EFFECT "the shader neither tests nor uses that macro", idle);
}

/* ---- The pragmas of inputs ---- */

/* One that the scene sets too is overridden, as the command line overrides a pragma. */
static bool scene_sets_too(const Settings *scene, const Settings *input, const char *name) {
    if (word_in(name, "duration|loop")) return is_given(scene->duration);
    if (!same(name, "define")) return settings_given(scene, name);
    EACH (define, input->defines)
        if (!strings_have(scene->defines, *define)) return false;
    return true;
}

/* An input is sampled once a pixel, so to ask for that is to get it. */
static bool holds_anyway(const Settings *input, const char *name) {
    return same(name, "samples") && input->samples == 1;
}

static void check_input_pragmas(Arena *arena, const Scene *scene, const Settings *input) {
    EACH (given, input->given)
        if (given->is_on && !(given->needs & PER_FILE) && !holds_anyway(input, given->name) &&
            !scene_sets_too(&scene->settings, input, given->name))
            say_idle(arena, given->where, text_format(arena, "--%s", given->name),
                     NO_EFFECT
                     "this shader is an input; set it in the final shader or on the command line");
}

/* ---- Texture keys ---- */

static SourceKind kind_of(const TextureUse *use) {
    const Texture *texture = use->texture;
    if (texture->target) return use->is_final_shader ? SOURCE_FINAL_SHADER : SOURCE_BUFFER;
    if (texture->kind == TEXTURE_TEXT) return SOURCE_TEXT;
    if (texture->kind != TEXTURE_FILE) return SOURCE_BUILTIN;
    if (texture->shape != SHAPE_2D)
        return texture->shape == SHAPE_CUBE ? SOURCE_CUBE : SOURCE_VOLUME;
    if (texture_is_audio(texture)) return SOURCE_SOUND;
    if (texture->media[0]->kind == MEDIA_IMAGE) return SOURCE_PICTURE;
    return texture->media[0]->sequence.count ? SOURCE_SEQUENCE : SOURCE_VIDEO;
}

static const char *unmet_by_texture(Arena *arena, const TextureUse *use, TextureKey key) {
    const RenderTarget *target = use->texture->target;
    if (!(texture_keys[key].sources & kind_of(use)))
        return text_format(arena, NO_EFFECT "it is for %s", texture_keys[key].sources_in_prose);
    if (key == KEY_TYPE && use->setting->shape != use->texture->shape)
        return NO_EFFECT "the shader declares the sampler as another type";
    if ((key == KEY_SIZE || key == KEY_SCALE) && target && target->rule)
        return NO_EFFECT "the shader works out that buffer's size";
    if (key == KEY_SCALE && target->size.width) return NO_EFFECT "the buffer has a fixed size";
    return NULL;
}

static void check_keys(Arena *arena, const TextureUse *use) {
    const TextureSetting *setting = use->setting;
    /* MEDIA may have taken its place. */
    if (!use->texture->in_use) return;
    for (TextureKey key = 0; key < KEY_COUNT; key++) {
        const char *reason = setting->keys >> key & 1 ? unmet_by_texture(arena, use, key) : NULL;
        if (reason)
            say_idle(arena, setting->where,
                     text_format(arena, "-t %s: %s", setting->name, texture_keys[key].name),
                     reason);
    }
}

void warn_of_idle_in_scene(Arena *arena, const Scene *scene, const Settings *command,
                           Strings *idle) {
    const Settings *settings = &scene->settings;
    EACH (given, settings->given)
        if (!is_overruled(settings, given))
            report(arena, settings, given, unmet_by_scene(arena, scene, given->needs), idle);
    check_defines(arena, scene, command->defines, idle);
    EACH (input, scene->input_pragmas) check_input_pragmas(arena, scene, *input);
    EACH (use, scene->texture_uses) check_keys(arena, use);
}

/* All outputs show one film, so a GIF's default rate is the others' too. */
static void advise_of_shared_rate(Arena *arena, const Scene *scene, const Plan *plan) {
    if (is_given(scene->settings.fps) ||
        ratio_compare(scene->fps, outputs_default_fps(&scene->settings)) != 0)
        return;
    const Destination *gif = NULL, *other = NULL;
    EACH (each, plan->destinations)
        if (same(each->format->name, "gif"))
            gif = each;
        else if (each->count && (!is_still(each) || depends_on_step(arena, scene)))
            other = each;
    if (gif && other)
        advise(arena->log,
               "%s and %s share a rate of %g fps, but alone their defaults are 50 and 60; give "
               "--fps, or render them apart",
               shown_name(gif->name), shown_name(other->name), ratio_value(scene->fps));
}

void warn_of_idle_in_outputs(Arena *arena, const Scene *scene, const Plan *plan, Strings *idle) {
    advise_of_shared_rate(arena, scene, plan);
    /* A pragma cannot know what will be written. */
    EACH (given, scene->settings.given)
        if (!given->where)
            report(arena, &scene->settings, given,
                   unmet_by_outputs(arena, scene, plan, given->needs), idle);
}
