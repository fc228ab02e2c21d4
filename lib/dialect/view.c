#include "dialect/view.h"

#include "dialect/passes.h"
#include "dialect/wiring.h"

const char *name_of_pass(const Pass *pass) {
    return pass->target && pass->target->name ? pass->target->name : pass->name;
}

static bool is_named(Arena *arena, const Pass *pass, const char *name) {
    const char *own = name_of_pass(pass);
    return same_caseless(name, own) || same_caseless(text_format(arena, "Buffer %s", name), own) ||
           source_is_named(pass->fragment->entry.source, name);
}

/* Those that draw with the user's code, in running order. */
static Passes drawing_passes(Arena *arena, const Scene *scene) {
    Passes passes = {0};
    EACH (pass, scene->buffers) PUSH(arena, passes, *pass);
    if (!scene->image->is_copy || !passes.count) PUSH(arena, passes, scene->image);
    return passes;
}

static void refuse_filter(Arena *arena, const Scene *scene, const char *option, const char *name) {
    EACH (filter, scene->filters)
        if (name && !(*filter)->is_copy && is_named(arena, *filter, name))
            reject(arena, SV_USAGE,
                   "--%s: %s is a filter of --then, which cannot be shown; run it as the shader, "
                   "with the film as its MEDIA",
                   option, name);
}

static Pass *named_pass(Arena *arena, const Scene *scene, Passes passes, const char *name) {
    Pass *found = NULL;
    Strings names = {0};
    EACH (pass, passes) {
        if (is_named(arena, *pass, name)) found = *pass;
        if (!strings_have(names, name_of_pass(*pass))) PUSH(arena, names, name_of_pass(*pass));
    }
    if (!found) refuse_filter(arena, scene, "pass", name);
    if (!found)
        reject(arena, SV_USAGE, "--pass: there is no pass '%s'; name %s", name,
               words_in_prose(arena, text_join(arena, names, "|")));
    return found;
}

/* The last of the passes that can come to the line, or else the last that has it. With no file
 * named, only the last pass is tried. */
static Pass *pass_with_line(Loader *loader, Passes passes, const View *view,
                            const GlslUnit **unit) {
    Pass *found = NULL;
    for (int i = passes.count - 1; i >= (view->line.file ? 0 : passes.count - 1); i--) {
        const GlslUnit *own = translate_view(loader, passes.at[i], view);
        if (!own || (found && !own->may_show)) continue;
        *unit = own;
        found = passes.at[i];
        if (own->may_show) return found;
    }
    if (found) {
        warn(loader->arena->log, SV_USAGE, "--show: line %d is in a function that nothing calls",
             view->line.number);
        return found;
    }
    refuse_filter(loader->arena, loader->scene, "show", view->line.file);
    const Pass *last = passes.at[passes.count - 1];
    reject(loader->arena, SV_USAGE,
           "--show: the shader has no statement at line %d of %s; choose a line inside a function",
           view->line.number,
           view->line.file ? view->line.file : last->fragment->entry.source->name);
}

static void show_target(Loader *loader, RenderTarget *target) {
    Scene *scene = loader->scene;
    scene->image = make_copy_pass(loader, target);
    scene->image->kind = PASS_IMAGE;
    scene->image->bindings.at[0].filter = FILTER_NEAREST;
}

/* The buffer must go on as it would, so a twin runs just ahead of it, and sees the same inputs. */
static RenderTarget *add_twin(Loader *loader, const Pass *pass, const GlslUnit *unit) {
    Scene *scene = loader->scene;
    Pass *twin = NEW(loader->arena, Pass);
    *twin = *pass;
    twin->fragment = unit;
    twin->steps = 1;
    RenderTarget *target = twin->target = add_target(loader, "--show");
    *target = (RenderTarget){.name = target->name,
                             .index = target->index,
                             .size = pass->target->size,
                             .scale = pass->target->scale,
                             .rule = pass->target->rule,
                             .cube = pass->target->cube};
    Passes buffers = {0};
    EACH (each, scene->buffers) {
        if (*each == pass) PUSH(loader->arena, buffers, twin);
        PUSH(loader->arena, buffers, *each);
    }
    scene->buffers = buffers;
    return target;
}

void choose_view(Loader *loader) {
    Arena *arena = loader->arena;
    Scene *scene = loader->scene;
    const Settings *settings = &scene->settings;
    const View *view = &settings->view;
    /* A filter's pixel can be traced, though its picture is the output already. */
    EACH (filter, scene->filters)
        if (settings->pixel.given && settings->pass && !(*filter)->is_copy &&
            is_named(arena, *filter, settings->pass))
            scene->subject = *filter;
    if (scene->subject) return;
    Passes passes = drawing_passes(arena, scene);
    Pass *pass = passes.at[passes.count - 1];
    if (settings->pass) {
        settings_blame(arena->log, settings, "pass");
        pass = named_pass(arena, scene, passes, settings->pass);
        passes = (Passes){&pass, 1, 1};
    }
    if (view->expression) {
        const GlslUnit *unit = NULL;
        settings_blame(arena->log, settings, "show");
        pass = pass_with_line(loader, passes, view, &unit);
        if (pass->target)
            show_target(loader, add_twin(loader, pass, unit));
        else
            pass->fragment = unit;
        if (!settings->samples)
            scene->samples = 1; /* a mean of values is no value of the shader's */
    } else {
        if (settings->pass && pass->target) show_target(loader, pass->target);
        if (!view_is_plain(view))
            scene->image->fragment = translate_view(loader, scene->image, view);
    }
    log_blame(arena->log, NULL);
    scene->subject = pass;
}
