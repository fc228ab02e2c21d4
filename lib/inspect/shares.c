#include "inspect/shares.h"

#include "base/text.h"

static bool is_same_place(Place a, Place b) {
    return a.offset == b.offset && same(a.source->name, b.source->name);
}

double *line_work(Shares *s, Place place) {
    const Source *source = place.source;
    EACH (known, s->sources)
        if (known->source == source ||
            (same(known->source->name, source->name) && same(known->source->text, source->text)))
            return &known->lines[place_line(place)];
    const int count = place_line((Place){source, (int)strlen(source->text)});
    double *lines = NEW_ARRAY(s->arena, double, count + 1);
    PUSH(s->arena, s->sources, (SourceWork){source, lines, count});
    return &lines[place_line(place)];
}

FunctionWork *function_work(Shares *s, const Function *function) {
    const char *name = function->symbol->name;
    EACH (known, s->functions)
        if (is_same_place(known->place, function->place) && same(known->name, name)) return known;
    PUSH(s->arena, s->functions, (FunctionWork){name, .place = function->place});
    return &s->functions.at[s->functions.count - 1];
}

LoopTrips *loop_trips(Shares *s, Place place) {
    EACH (known, s->loops)
        if (is_same_place(known->place, place)) return known;
    PUSH(s->arena, s->loops, (LoopTrips){.place = place});
    return &s->loops.at[s->loops.count - 1];
}

/* ---- Order ---- */

static int falling(double a, double b) { return (a < b) - (a > b); }

static int by_own_work(const void *a, const void *b) {
    return falling(((const FunctionWork *)a)->own, ((const FunctionWork *)b)->own);
}

static int by_trips(const void *a, const void *b) {
    return falling(((const LoopTrips *)a)->trips, ((const LoopTrips *)b)->trips);
}

void shares_sort(Shares *s) {
    if (s->functions.count)
        qsort(s->functions.at, (size_t)s->functions.count, sizeof *s->functions.at, by_own_work);
    if (s->loops.count) qsort(s->loops.at, (size_t)s->loops.count, sizeof *s->loops.at, by_trips);
}

/* ---- JSON ---- */

typedef struct {
    Place start;
    double work;
} LineWork;

static int by_line_work(const void *a, const void *b) {
    return falling(((const LineWork *)a)->work, ((const LineWork *)b)->work);
}

static json_t *lines_json(const Shares *s) {
    Arena *arena = s->arena;
    LIST(LineWork) lines = {0};
    EACH (each, s->sources) {
        const char *text = each->source->text, *at = text;
        for (int line = 1; line <= each->line_count; line++, at += strcspn(at, "\n") + 1)
            if (each->lines[line] > 0)
                PUSH(arena, lines, (LineWork){{each->source, (int)(at - text)}, each->lines[line]});
    }
    if (lines.count) qsort(lines.at, (size_t)lines.count, sizeof *lines.at, by_line_work);
    json_t *list = pack(arena, "[]");
    EACH (line, lines) {
        const char *text = line->start.source->text + line->start.offset;
        json_t *json = place_json(arena, line->start);
        put(arena, json, "share", pack(arena, "f", share_of(s, line->work)));
        put(arena, json, "source",
            pack(arena, "s", text_trim(arena, text_slice(arena, text, strcspn(text, "\n")))));
        add_item(arena, list, json);
    }
    return list;
}

json_t *shares_json(const Shares *s, FrameList frames) {
    Arena *arena = s->arena;
    json_t *passes = pack(arena, "[]"), *functions = pack(arena, "[]"), *loops = pack(arena, "[]");
    EACH (pass, s->passes)
        add_item(arena, passes,
                 pack(arena, "{ss sf}", "name", as_utf8(arena, pass->name), "share",
                      share_of(s, pass->work)));
    EACH (function, s->functions)
        add_item(arena, functions,
                 pack(arena, "{ss ss si sf sf}", "name", function->name, "file",
                      as_utf8(arena, function->place.source->name), "line",
                      place_line(function->place), "share", share_of(s, function->own),
                      "share_with_calls", share_of(s, function->with_calls)));
    EACH (loop, s->loops)
        add_item(arena, loops,
                 pack(arena, "{ss si sf sf sI}", "file", as_utf8(arena, loop->place.source->name),
                      "line", place_line(loop->place), "runs_a_pixel", loop->entries / s->pixels,
                      "mean_trips", loop->trips / loop->entries, "most_trips",
                      (json_int_t)loop->most));
    return pack(arena, "{sO sf sO sO sO sO}", "frames", frames_json(arena, frames), "work_a_pixel",
                s->total / s->pixels, "passes", passes, "functions", functions, "lines",
                lines_json(s), "loops", loops);
}
