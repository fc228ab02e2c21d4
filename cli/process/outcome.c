#include "process/outcome.h"

#include "console/console.h"

int outcome_close(Outcome *outcome) {
    const int status = outcome->status;
    arena_free(&outcome->arena);
    *outcome = (Outcome){0};
    return status;
}

enum { MOST_NAMED = 4 };

static int64_t bytes_written(const Outcome *outcome) {
    int64_t bytes = 0;
    EACH (size, outcome->sizes) bytes += *size;
    return bytes;
}

static void say_written_as_json(const Outcome *outcome, long long frames) {
    say_json(json_pack("{ss so sI so sf sI}", "event", "done", "outputs",
                       json_texts(outcome->outputs), "frames", (json_int_t)frames, "renderer",
                       json_text(named_get(outcome->facts, "renderer", NULL)), "seconds",
                       outcome->seconds, "bytes", (json_int_t)bytes_written(outcome)));
}

/* One for each output that is named, or else their sum. */
static const char *sizes_written(Outcome *outcome) {
    Arena *arena = &outcome->arena;
    if (!bytes_written(outcome)) return "";
    if (outcome->sizes.count > MOST_NAMED)
        return text_format(arena, ", %s", bytes_in_prose(bytes_written(outcome)).text);
    Builder sizes = {0};
    EACH (size, outcome->sizes)
        append_format(arena, &sizes, "%s%s", sizes.count ? " + " : ", ",
                      bytes_in_prose(*size).text);
    return sizes.at;
}

void say_written(Outcome *outcome) {
    const NamedValues facts = outcome->facts;
    const Strings outputs = outcome->outputs;
    const long long frames =
        named_integer(facts, named_get(facts, "rendered", NULL) ? "rendered" : "frames");
    if (console_is_json()) {
        say_written_as_json(outcome, frames);
        return;
    }
    Arena *arena = &outcome->arena;
    Builder line = {0};
    if (outputs.count > MOST_NAMED)
        append_format(arena, &line, "%s and %d more", outputs.at[0], outputs.count - 1);
    else
        for (int i = 0; i < outputs.count; i++)
            append_format(arena, &line, "%s%s", i ? ", " : "",
                          same(outputs.at[i], "-") ? "stdout" : outputs.at[i]);
    append_format(arena, &line, "%s%lld frame%s", outputs.count ? ": " : "", frames,
                  plural(frames));
    if (frames && named_integer(facts, "width"))
        append_format(arena, &line, " of %lldx%lld", named_integer(facts, "width"),
                      named_integer(facts, "height"));
    const char *renderer = named_get(facts, "renderer", NULL);
    if (renderer) append_format(arena, &line, " on %s", renderer);
    /* Scripts find the time at the end. */
    const char *sizes = sizes_written(outcome);
    say("%s%s%s in %.2f s", line.at, sizes, *sizes ? "," : "", outcome->seconds);
}
