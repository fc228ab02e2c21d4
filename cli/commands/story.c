#include "commands/story.h"

#include "base/path.h"

enum {
    SCREEN = 44,     /* calls and loops are opened, outermost first, while the rows fit this */
    SHORT_LOOP = 4,  /* one that is no longer shows every trip */
    MOST_LISTED = 6, /* frames */
};

static Strings numbers_of(const json_t *list) {
    Strings numbers = {0};
    for (size_t i = 0; i < json_array_size(list); i++)
        PUSH(lasting, numbers,
             text_format(lasting, "%lld", json_integer_value(json_array_get(list, i))));
    return numbers;
}

const char *pixel_text(const json_t *answer) {
    return text_join(lasting, numbers_of(json_object_get(answer, "pixel")), ",");
}

const char *frames_in_prose(const json_t *answer) {
    Strings frames = numbers_of(json_object_get(answer, "frames"));
    if (frames.count > MOST_LISTED) return text_format(lasting, "%d frames", frames.count);
    const char *last = frames.at[--frames.count];
    return frames.count
               ? text_format(lasting, "frames %s and %s", text_join(lasting, frames, ", "), last)
               : text_format(lasting, "frame %s", last);
}

/* ---- Folding ---- */

typedef struct Row Row;
struct Row {
    const json_t *step;
    LIST(Row *) inside; /* what opening it shows */
    bool is_open;
    int depth;
};
typedef LIST(Row *) Rows;

static bool is_kind(const json_t *step, const char *kind) {
    return same(member_text(step, "kind"), kind);
}

static bool is_shown_trip(const json_t *loop, const json_t *trip) {
    const long long trips = member_integer(loop, "trips"), number = member_integer(trip, "trip");
    return trips <= SHORT_LOOP || number == 1 || number == trips || member_is_true(trip, "open");
}

static Row *row_for(const json_t *step, int depth) {
    const json_t *steps = json_object_get(step, "steps");
    Row *row = NEW(lasting, Row);
    *row = (Row){step, .is_open = member_is_true(step, "open") || is_kind(step, "trip"),
                 .depth = depth};
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *each = json_array_get(steps, i);
        if (!is_kind(each, "trip") || is_shown_trip(step, each))
            PUSH(lasting, row->inside, row_for(each, depth + 1));
    }
    return row;
}

/* Counts the rows that an open one shows, and adds those of them that are closed to `closed`. */
static int rows_in(const Row *row, Rows *closed) {
    int count = member_integer(row->step, "trips") > SHORT_LOOP;
    EACH (each, row->inside) {
        count += 1 + ((*each)->is_open ? rows_in(*each, closed) : 0);
        if (closed && !(*each)->is_open && (*each)->inside.count) PUSH(lasting, *closed, *each);
    }
    return count;
}

/* The entry point is always open. */
static void open_what_fits(Row *story) {
    EACH (each, story->inside)
        (*each)->is_open |= each == story->inside.at + story->inside.count - 1;
    Rows closed = {0};
    int count = rows_in(story, &closed);
    for (int i = 0; i < closed.count; i++) {
        Row *row = closed.at[i];
        row->is_open = count + rows_in(row, NULL) <= SCREEN;
        if (row->is_open) count += rows_in(row, &closed);
    }
}

/* ---- Printing ---- */

typedef struct {
    Builder text;
    const char *own_file;
    int width; /* of the places */
    bool has_folds;
} Printer;

/* Of an export, the tab's name is enough. */
static const char *place_text(const Printer *p, const json_t *step) {
    const char *file = member_text(step, "file"), *name = path_name(file),
               *tab = strrchr(name, '(');
    const long long line = member_integer(step, "line");
    if (same(file, p->own_file)) return text_format(lasting, "%lld", line);
    if (tab && name[strlen(name) - 1] == ')') name = text_slice(lasting, tab + 1, strlen(tab) - 2);
    return text_format(lasting, "%s:%lld", name, line);
}

static const char *step_text(const json_t *step) {
    const char *text = member_text(step, "text"), *value = member_text(step, "value_text");
    const long long trips = member_integer(step, "trips");
    if (is_kind(step, "fault")) return text_format(lasting, "!! %s", text);
    if (is_kind(step, "loop"))
        return text_format(lasting, "%s: %lld trip%s", text, trips, plural(trips));
    if (!*value) return text;
    return text_format(lasting, "%s %s%s", text,
                       is_kind(step, "assignment") ? "= "
                       : is_kind(step, "jump")     ? ""
                                                   : "-> ",
                       value);
}

static void print_row(Printer *p, const char *place, int depth, const char *text, bool is_folded) {
    p->has_folds |= is_folded;
    append_format(lasting, &p->text, "%*s %c %*s%s\n", p->width, place, is_folded ? '+' : ' ',
                  2 * depth, "", text);
}

static void measure_places(Printer *p, const Row *row) {
    EACH (each, row->inside) {
        p->width = MAX(p->width, (int)strlen(place_text(p, (*each)->step)));
        if ((*each)->is_open) measure_places(p, *each);
    }
}

static const char *gap_text(long long after, long long before) {
    return after + 2 == before ? text_format(lasting, "trip %lld", after + 1)
                               : text_format(lasting, "trips %lld to %lld", after + 1, before - 1);
}

static void print_inside(Printer *p, const Row *parent) {
    long long last_trip = 0;
    EACH (each, parent->inside) {
        const Row *row = *each;
        const char *place = place_text(p, row->step);
        const long long trip = member_integer(row->step, "trip");
        if (trip > last_trip + 1) print_row(p, place, row->depth, gap_text(last_trip, trip), true);
        last_trip = trip;
        print_row(p, place, row->depth, step_text(row->step), !row->is_open && row->inside.count);
        if (row->is_open) print_inside(p, row);
    }
    if (member_is_true(parent->step, "cut"))
        print_row(p, "", parent->depth + 1, "(too long to keep; narrow it with --line)", false);
}

static void finish(Builder *text, Printer *p, const json_t *answer, const char *hint) {
    append_format(lasting, text, "pixel %s of %s, frame %lld\n%s", pixel_text(answer),
                  printable(lasting, p->own_file), member_integer(answer, "frame"),
                  printable(lasting, built(&p->text)));
    if (member_is_true(answer, "discarded"))
        append(lasting, text, "discarded\n");
    else
        append_format(lasting, text, "colour = %s\n", member_text(answer, "color_text"));
    if (p->has_folds) append(lasting, text, hint);
}

void describe_story(Builder *text, const json_t *answer) {
    Printer p = {.own_file = member_text(answer, "file")};
    Row *story = row_for(answer, -1);
    open_what_fits(story);
    measure_places(&p, story);
    print_inside(&p, story);
    finish(text, &p, answer,
           "+ is folded: --open LINE opens a call or a loop, and --open LINE:TRIP one trip\n");
}

static void print_flat(Printer *p, const json_t *parent, const char *trips) {
    const json_t *steps = json_object_get(parent, "steps");
    long long last_trip = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const long long trip = member_integer(step, "trip");
        const char *place = place_text(p, step);
        if (member_is_true(step, "follows_fold"))
            print_row(p, "", 0, text_format(lasting, "%s%s", trips, gap_text(last_trip, trip)),
                      true);
        last_trip = trip;
        if (member_is_true(step, "on_line") && !trip)
            print_row(p, place, 0, text_format(lasting, "%s%s", trips, step_text(step)), false);
        print_flat(p, step, trip ? text_format(lasting, "%strip %lld: ", trips, trip) : trips);
    }
}

void describe_line(Builder *text, const json_t *answer) {
    Printer p = {.own_file = member_text(answer, "file"), .width = 3};
    print_flat(&p, answer, "");
    finish(text, &p, answer, "+ is folded: --open all shows every trip\n");
}
