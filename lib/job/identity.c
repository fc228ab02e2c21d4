#include "job/identity.h"

#include "base/digest.h"
#include "base/path.h"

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
    EACH (define, s->defines) append_format(arena, text, "define %s\n", *define);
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
    }
    EACH (file, s->media) append_format(arena, text, "media %s\n", path_name(file->path));
    const InputPath named[] = {s->audio, s->vertex, s->common};
    for (int i = 0; i < COUNT(named); i++)
        append_format(arena, text, "file %s\n", named[i].path ? path_name(named[i].path) : "");
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted and without repeats, so that the order of reading does not matter. Each but the shader
 * goes with its name, so that two inputs cannot trade places unseen. */
static void add_contents(sv_job *job, Builder *text) {
    Arena *arena = &job->work;
    Strings lines = {0};
    EACH (file, job->inputs.files) {
        char hex[DIGEST_SIZE];
        require(job, file->text ? digest_text(&job->log, file->text, hex)
                                : digest_file(&job->log, file->path, hex));
        PUSH(arena, lines,
             text_format(arena, "%s %s\n", hex,
                         file == job->inputs.files.at ? "" : path_name(file->path)));
    }
    if (lines.count) qsort(lines.at, (size_t)lines.count, sizeof *lines.at, by_text);
    for (int i = 0; i < lines.count; i++)
        if (!i || !same(lines.at[i], lines.at[i - 1])) append(arena, text, lines.at[i]);
}

const char *job_identity(sv_job *job) {
    const char *date = job->scene->settings.date;
    if (date && same_caseless(date, "now"))
        reject(&job->work, SV_USAGE,
               "--date now differs from run to run, so --shard and --resume cannot use it; give a "
               "date such as 2030-12-31T18:00");
    Builder text = {0};
    add_picture_settings(&job->work, &text, job->scene);
    add_bindings(&job->work, &text, &job->scene->settings);
    add_contents(job, &text);
    char *hex = arena_alloc(&job->work, DIGEST_SIZE);
    require(job, digest_text(&job->log, text.at, hex));
    return hex;
}
