#include "dialect/finish.h"

#include "dialect/passes.h"
#include "dialect/wiring.h"

static Texture *picture_of(Loader *loader, RenderTarget *target) {
    if (target) return find_texture(loader, (Texture){.kind = TEXTURE_TARGET, .target = target});
    return loader->scene->picture = find_texture(loader, (Texture){.kind = TEXTURE_PICTURE});
}

/* `switches` are the prelude's. */
static Pass *make_finish(Loader *loader, const char *name, RenderTarget *from,
                         const char *switches) {
    if (loader->scene->settings.alpha == SWITCH_ON)
        switches = text_format(loader->arena, "%s#define SV_KEEPS_ALPHA\n", switches);
    Pass *pass = make_own_pass(loader, name, name, "finish", switches);
    feed_from_sampler(pass, "level", FEED_FADE, NULL);
    feed_from_sampler(pass, "share", FEED_CROSSFADE, NULL);
    feed_from_sampler(pass, "unclamped", FEED_UNCLAMPED, NULL);
    const bool is_resized = from && (from->rule || from->size.width || from->scale != 1);
    EACH (binding, pass->bindings) {
        binding->texture = binding->uniform.used ? picture_of(loader, from) : NULL;
        binding->ahead = same(binding->uniform.name, "ahead");
        binding->filter = is_resized ? FILTER_LINEAR : FILTER_NEAREST;
    }
    return pass;
}

const Texture *filter_input(Loader *loader, RenderTarget *last) {
    if (!last) return picture_of(loader, NULL);
    const char *name = text_format(loader->arena, "%s, finished", last->name);
    Pass *pass = make_finish(loader, name, last, "");
    pass->target = add_target(loader, name);
    PUSH(loader->arena, loader->scene->filters, pass);
    return picture_of(loader, pass->target);
}

static void check_crossfade(Arena *arena, Settings *settings) {
    if (!settings->crossfade.num) return;
    /* A --duration on the command line takes the place of a pragma's loop, and of its crossfade. */
    const Given *duration = settings_given(settings, "duration");
    if (!settings->loop && settings_given(settings, "crossfade")->where && duration &&
        !duration->where) {
        settings->crossfade = (Rational){0};
        return;
    }
    settings_blame(arena->log, settings, "crossfade");
    if (!settings->loop)
        reject(arena, SV_USAGE,
               "--crossfade joins the ends of a loop; give its length with --loop");
    if (ratio_compare(settings->crossfade, settings->duration) > 0)
        reject(arena, SV_USAGE, "--crossfade %g is longer than the loop of %g s",
               ratio_value(settings->crossfade), ratio_value(settings->duration));
    log_blame(arena->log, NULL);
}

void add_finish(Loader *loader, RenderTarget *last) {
    Scene *scene = loader->scene;
    Settings *settings = &scene->settings;
    check_crossfade(loader->arena, settings);
    const bool fades = settings->fade_in.num || settings->fade_out.num;
    if (!last && !fades && !settings->crossfade.num) return;
    scene->finish =
        make_finish(loader, "finish", last,
                    text_format(loader->arena, "%s%s", fades ? "#define SV_FADES\n" : "",
                                settings->crossfade.num ? "#define SV_CROSSFADES\n" : ""));
    scene->finish->kind = PASS_FINISH;
}
