#include "job/identity.h"

#include "base/digest.h"
#include "base/path.h"
#include "stock/catalogue.h"

#include <inttypes.h>

static void add_ratio(Arena *arena, Builder *text, const char *name, Rational value) {
    if (is_given(value))
        append_format(arena, text, "%s %" PRId64 "/%" PRId64 "\n", name, value.num, value.den);
}

static void add_picture_settings(Arena *arena, Builder *text, const Scene *scene) {
    const Settings *s = &scene->settings;
    append_format(
        arena, text,
        "%s %dx%d frames %" PRId64 " date %" PRId64 " samples %d blur %d shutter %a mesh %dx%d\n",
        scene->dialect, scene->size.width, scene->size.height, scene->frames, scene->date,
        scene->samples, MAX(1, s->motion_blur), s->shutter, s->mesh.width, s->mesh.height);
    append_format(arena, text, "full %d linear %d alpha %d no-rewrites %d no-audio %d id %s\n",
                  s->sampling == SAMPLING_FULL, s->linear == SWITCH_ON, s->alpha == SWITCH_ON,
                  s->no_rewrites == SWITCH_ON, s->no_audio, s->id ? s->id : "");
    add_ratio(arena, text, "fps", scene->fps);
    add_ratio(arena, text, "start", scene->start);
    add_ratio(arena, text, "step", scene->step);
    add_ratio(arena, text, "time", s->time);
    if (s->pass) append_format(arena, text, "pass %s\n", s->pass);
    if (!view_is_plain(&s->view))
        append_format(arena, text, "view %s:%d:%s %a %a\n",
                      s->view.line.file ? path_name(s->view.line.file) : "", s->view.line.number,
                      s->view.expression ? s->view.expression : "", s->view.black, s->view.white);
    EACH (define, s->defines) append_format(arena, text, "define %s\n", *define);
}

/* Each only where it is in use, so that other jobs keep their names. */
static void add_direction(Arena *arena, Builder *text, const Scene *scene) {
    const Settings *s = &scene->settings;
    if (s->crossfade.num) add_ratio(arena, text, "crossfade", s->crossfade);
    if (s->fade_in.num) add_ratio(arena, text, "fade-in", s->fade_in);
    if (s->fade_out.num) add_ratio(arena, text, "fade-out", s->fade_out);
    if (ratio_compare(scene->tick_rate, scene->fps) != 0)
        add_ratio(arena, text, "sim-fps", scene->tick_rate);
    if (scene->warmup) append_format(arena, text, "warmup %" PRId64 "\n", scene->warmup);
    if (scene->accumulate) append_format(arena, text, "accumulate %d\n", scene->accumulate);
    EACH (filter, s->then) append_format(arena, text, "then %s\n", path_name(filter->path));
    EACH (shot, scene->reel) {
        append_format(arena, text, "shot %s\n", path_name(shot->texture->file.path));
        add_ratio(arena, text, "from", shot->start);
        add_ratio(arena, text, "to", shot->end);
    }
}

static void add_bindings(Arena *arena, Builder *text, const Settings *s) {
    EACH (uniform, s->uniforms) {
        append_format(arena, text, "uniform %s:%s %d", uniform->pass ? uniform->pass : "",
                      uniform->name, uniform->keyed);
        EACH (number, uniform->values) append_format(arena, text, " %a", *number);
        add_ratio(arena, text, " at", uniform->at);
    }
    EACH (t, s->textures) {
        append_format(arena, text, "texture %s:%s %s %u %u %u %u %dx%d %a %d %d\n",
                      t->pass ? t->pass : "", t->name, path_name(t->source.path), t->filter,
                      t->wrap, t->flip, t->shape, t->size.width, t->size.height, t->scale, t->order,
                      t->steps);
        add_ratio(arena, text, "start", t->start);
        add_ratio(arena, text, "fps", t->fps);
        if (t->fit) append_format(arena, text, "fit %u\n", t->fit);
        if (t->text.words)
            append_format(arena, text, "text %s\nfont %s\n", t->text.words,
                          t->text.font.path ? path_name(t->text.font.path) : "");
    }
    EACH (file, s->media) append_format(arena, text, "media %s\n", path_name(file->path));
    const InputPath named[] = {s->audio, s->vertex, s->common};
    for (int i = 0; i < COUNT(named); i++)
        append_format(arena, text, "file %s\n", named[i].path ? path_name(named[i].path) : "");
}

static void add_stand_ins(Arena *arena, Builder *text, const Scene *scene) {
    EACH (texture, scene->textures)
        if ((*texture)->stock && (*texture)->in_use)
            append_format(arena, text, "stock %s %d\n", (*texture)->stock->name, STOCK_VERSION);
}

static void add_controls(Arena *arena, Builder *text, const Settings *s) {
    EACH (mouse, s->mouse) {
        append_format(arena, text, "mouse %d %d %a %a", mouse->keyed, mouse->up, mouse->place[0],
                      mouse->place[1]);
        add_ratio(arena, text, " at", mouse->at);
    }
    EACH (key, s->presses) {
        append_format(arena, text, "key %d", key->code);
        add_ratio(arena, text, " from", key->from);
        add_ratio(arena, text, "until", key->until);
    }
    bool all_linear = true;
    EACH (ease, s->eases) all_linear &= ease->kind == EASE_LINEAR;
    if (!all_linear)
        EACH (ease, s->eases)
            append_format(arena, text, "ease %s%s%s %u\n", ease->pass ? ease->pass : "",
                          ease->pass ? ":" : "", ease->name ? ease->name : "", ease->kind);
    EACH (file, s->key_files) append_format(arena, text, "keys %s\n", path_name(file->path));
}

static void add_kept_values(sv_job *job, Builder *text) {
    for (const Kept *each = job->kept.first; each; each = each->next) {
        const LiveValue *value = &each->value;
        const Picture *picture = &value->picture;
        char digest[DIGEST_SIZE];
        require(job, digest_bytes(&job->log, "", each->data,
                                  value->numbers ? (size_t)value->count * sizeof(double)
                                                 : (size_t)(picture->stride * picture->height),
                                  digest));
        append_format(&job->work, text, "memory %s:%s %dx%d %s\n", value->pass ? value->pass : "",
                      value->name, picture->width, picture->height, digest);
    }
}

/* ---- The files that were read ---- */

typedef struct {
    const InputFile *file;
    char digest[DIGEST_SIZE];
} Content;
typedef LIST(Content) Contents;

/* In the order of reading. */
static Contents digest_inputs(sv_job *job) {
    Contents contents = {0};
    EACH (file, job->inputs.files) {
        Content content = {.file = file};
        require(job, file->text ? digest_text(&job->log, file->hashed_text, content.digest)
                                : digest_file(&job->log, file->path, content.digest));
        PUSH(&job->work, contents, content);
    }
    return contents;
}

/* Sorted and without repeats. Each but the shader goes with its name. */
static void add_contents(Arena *arena, Builder *text, Contents contents) {
    Strings lines = {0};
    EACH (each, contents)
        if (!each->file->is_listed)
            PUSH(arena, lines,
                 text_format(arena, "%s %s\n", each->digest,
                             each == contents.at ? "" : path_name(each->file->path)));
    sort_texts(lines);
    for (int i = 0; i < lines.count; i++)
        if (!i || !same(lines.at[i], lines.at[i - 1])) append(arena, text, lines.at[i]);
}

/* ---- The detail: which input is bound where, since names alone may be alike ---- */

static int by_path(const void *a, const void *b) {
    return strcmp(((const Content *)a)->file->path, ((const Content *)b)->file->path);
}

static void add_file(Arena *arena, Builder *text, Contents sorted, const char *path) {
    const Content key = {.file = &(InputFile){.path = path}};
    const Content *found =
        sorted.at ? bsearch(&key, sorted.at, (size_t)sorted.count, sizeof key, by_path) : NULL;
    append_format(arena, text, "file %s\n", found ? found->digest : "");
}

static void add_media(Arena *arena, Builder *text, Contents sorted, const MediaInfo *media) {
    if (!media) return;
    if (!media->sequence.count) add_file(arena, text, sorted, media->name);
    EACH (path, media->sequence) add_file(arena, text, sorted, *path);
}

static void add_wiring(Arena *arena, Builder *text, Contents sorted, const Pass *pass) {
    append_format(arena, text, "pass into %d steps %d\n", pass->target ? pass->target->index : -1,
                  MAX(pass->steps, 1));
    EACH (binding, pass->bindings) {
        const Texture *texture = binding->texture;
        if (!texture || (!texture->target && texture->kind != TEXTURE_FILE)) continue;
        append_format(arena, text, "input %s from %d\n", binding->uniform.name,
                      texture->target ? texture->target->index : -1);
        if (texture->volume) add_file(arena, text, sorted, texture->file.path);
        for (int face = 0; face < CUBE_FACES; face++)
            add_media(arena, text, sorted, texture->media[face]);
    }
}

/* Sorts `contents`. */
static void add_detail(Arena *arena, Builder *text, const Scene *scene, Contents contents) {
    const Settings *settings = &scene->settings;
    append_format(arena, text, "no-optimise %d\n", settings->no_optimise == SWITCH_ON);
    /* It shades the whole grid, where a CPU's own way chooses among the samples. */
    if (settings->pipeline == PIPELINE_GPU && scene->samples > 1)
        append(arena, text, "pipeline gpu\n");
    EACH (each, contents)
        if (each->file->text || each->file->is_listed)
            append_format(arena, text, "read %s\n", each->digest);
    if (contents.count) qsort(contents.at, (size_t)contents.count, sizeof *contents.at, by_path);
    const Passes passes = scene_passes(arena, scene);
    EACH (pass, passes) add_wiring(arena, text, contents, *pass);
    EACH (filter, settings->then) add_file(arena, text, contents, filter->path);
    EACH (file, settings->key_files) add_file(arena, text, contents, file->path);
    EACH (t, settings->textures)
        if (t->text.font_is_file) add_file(arena, text, contents, t->text.font.path);
    EACH (shot, scene->reel) add_media(arena, text, contents, shot->texture->media[0]);
    append(arena, text, "sound\n");
    EACH (track, scene->soundtrack) add_media(arena, text, contents, track->media);
}

JobName job_identity(sv_job *job) {
    Arena *arena = &job->work;
    const char *date = job->scene->settings.date;
    if (date && same_caseless(date, "now")) {
        settings_blame(&job->log, &job->scene->settings, "date");
        reject(arena, SV_USAGE,
               "--date now differs from run to run, so --shard and --resume cannot use it; give a "
               "date such as 2030-12-31T18:00");
    }
    const Contents contents = digest_inputs(job);
    Builder text = {0}, detail = {0};
    add_picture_settings(arena, &text, job->scene);
    add_direction(arena, &text, job->scene);
    add_bindings(arena, &text, &job->scene->settings);
    add_stand_ins(arena, &text, job->scene);
    add_controls(arena, &text, &job->scene->settings);
    add_kept_values(job, &text);
    add_contents(arena, &text, contents);
    add_detail(arena, &detail, job->scene, contents);
    JobName name;
    require(job, digest_text(&job->log, text.at, name.hash) &&
                     digest_text(&job->log, detail.at, name.detail));
    return name;
}
