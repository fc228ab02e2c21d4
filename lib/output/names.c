#include "output/names.h"

#include "base/path.h"
#include "base/text.h"
#include "encode/libav.h"
#include "output/file.h"

#include <unistd.h>

Rational outputs_default_fps(const Settings *settings) {
    int gifs = 0;
    EACH (name, settings->outputs) gifs += same_caseless(path_extension(*name), "gif");
    /* The GIF of one moment does not play, so it has no reason to slow the other outputs' clock. */
    if (is_given(settings->time) && gifs < settings->outputs.count) gifs = 0;
    return whole(gifs || same_caseless(settings->format, "gif") ? 50 : 60);
}

static const Format *asked_format(Arena *arena, const Settings *settings) {
    if (!settings->format) return NULL;
    const Format *format = format_named(settings->format);
    if (!format)
        reject(arena, SV_USAGE, "--format: '%s' is not one of %s", settings->format,
               words_in_prose(arena, format_names(arena, 0)));
    return format;
}

/* Scripts rely on the default name, so it cannot change with the part of the film that is shown. */
static void advise_of_shared_name(const Plan *plan, const char *name) {
    const Settings *settings = &plan->settings;
    const char *option = is_given(settings->time)       ? "time"
                         : is_sheet(plan)               ? "sheet"
                         : settings->frames             ? "frames"
                         : settings->view.expression    ? "show"
                         : settings->pass               ? "pass"
                         : settings->draft == SWITCH_ON ? "draft"
                                                        : NULL;
    if (option && !keeps_files(plan) && !is_resuming(plan) && path_is_file(name))
        advise(plan->log, "replacing %s, the default name for every --%s; give -o to keep both",
               name, option);
}

static Destination default_destination(Arena *arena, const Plan *plan, const Format *format) {
    const Settings *settings = &plan->settings;
    const bool still = is_given(settings->time) || is_sheet(plan);
    if (!format) format = format_named(still ? "png" : plan->film.alpha ? "mov" : "mp4");
    /* The jobs of a batch, which each have a stem, cannot share stdout. */
    if (format_is(format, FORMAT_STDOUT) && (!settings->stem || same(format->name, "null")))
        return (Destination){.format = format, .name = "-"};
    const char *stem = settings->stem ? settings->stem : plan->film.name;
    const char *name = path_of_default_output(arena, stem, settings->shard, format->name);
    advise_of_shared_name(plan, name);
    return (Destination){.format = format, .name = name};
}

static const char *with_shard(Arena *arena, const char *name, const Settings *settings) {
    static const char field[] = "{shard}";
    for (const char *at; (at = strstr(name, field));)
        name = text_format(arena, "%.*s%d%s", (int)(at - name), name, MAX(settings->shard, 1),
                           at + strlen(field));
    return name;
}

static _Noreturn void reject_extension(Arena *arena, const char *name) {
    const char *names = format_names(arena, 0), *extension = path_extension(name);
    reject(arena, SV_USAGE, "cannot tell the format of %s: end it in %s, or give --format%s", name,
           words_in_prose(arena, names), *extension ? did_you_mean(arena, extension, names) : "");
}

static Destination named_destination(Arena *arena, const char *name, const Format *format) {
    if (!*name) reject(arena, SV_USAGE, "--output needs a name; - is stdout");
    if (path_is_url(name))
        reject(arena, SV_USAGE, "%s is a URL; outputs are local files, pipes or stdout", name);
    if (word_in(name, "-|/dev/stdout"))
        return (Destination){.format = format ? format : format_named("y4m"), .name = "-"};

    if (!*path_name(name) || (!format_of_path(name) && path_is_folder(name))) {
        if (!format) format = format_named("png");
        if (!format_is(format, FORMAT_STILL))
            reject(arena, SV_USAGE, "%s is a folder, which takes %s pictures; name a file for %s",
                   name, words_in_prose(arena, format_names(arena, FORMAT_STILL)), format->name);
        name = path_join(arena, name, text_format(arena, "%%05d.%s", format->name));
    }
    if (!format) format = format_of_path(name);
    if (!format) reject_extension(arena, name);

    Destination destination = {.format = format, .name = name};
    if (format_is(format, FORMAT_STILL)) {
        destination.pattern = pattern_parse(arena, name);
        if (!is_sequence(&destination)) destination.name = destination.pattern.before;
    }
    return destination;
}

static void check_destination(Arena *arena, const Destination *destination) {
    const Format *format = destination->format;
    if (destination->is_stream && format_is(format, FORMAT_SEEKS))
        reject(arena, SV_USAGE,
               "%s cannot be streamed to %s; write a file, or use gif, webp or mkv", format->name,
               shown_name(destination->name));
    if (same(destination->name, "-") && !format_is(format, FORMAT_READABLE) &&
        isatty(STDOUT_FILENO))
        reject(arena, SV_USAGE, "%s data would go to the terminal; pipe it, or name a file with -o",
               format->name);
}

static void add_destination(Arena *arena, Plan *plan, Destination destination) {
    destination.plan = plan;
    destination.is_stream = !is_sequence(&destination) && file_is_stream(destination.name);
    check_destination(arena, &destination);
    PUSH(arena, plan->destinations, destination);
}

void plan_names(Arena *arena, Plan *plan) {
    const Settings *settings = &plan->settings;
    const Format *format = asked_format(arena, settings);
    if (!settings->outputs.count)
        add_destination(arena, plan, default_destination(arena, plan, format));

    /* In `-o film.mp4 -o - --format hash`, the format is meant for the name that tells none. */
    bool some_tell_none = false;
    EACH (name, settings->outputs) some_tell_none |= !format_of_path(*name);
    EACH (name, settings->outputs) {
        const Format *own = some_tell_none && format_of_path(*name) ? NULL : format;
        add_destination(arena, plan,
                        named_destination(arena, with_shard(arena, *name, settings), own));
    }
}
