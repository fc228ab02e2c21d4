#include "inspect/story.h"

#include "base/bounds.h"

/* Besides its last, a loop keeps so many trips; more if --line leaves little in each. */
enum { FIRST_TRIPS = 3, FIRST_NARROW_TRIPS = 12 };

Place place_of(const Note *note) {
    const Node *node = note->node;
    return node->kind == NODE_CALL && place_is_ours(node->place) ? node->function->place
                                                                 : node->place;
}

static bool is_at(const Story *s, const Note *note, LineChoice line) {
    const Place place = place_of(note);
    return (line.file ? source_is_named(place.source, line.file) : place.source == s->own) &&
           place_line(place) == line.number;
}

static bool is_in_view(const Story *s, const Note *note) {
    return !s->settings->line.number || is_at(s, note, s->settings->line);
}

void story_start(Story *s, Arena *arena, const Settings *settings, const Pass *pass) {
    *s = (Story){.arena = arena,
                 .settings = settings,
                 .own = pass->fragment->entry.source,
                 .opened = NEW_ARRAY(arena, bool, settings->openings.count)};
    s->open = &s->root;
}

/* ---- Steps come and go ---- */

static Step *new_step(Story *s, const Told *told) {
    Step *step = s->unused ? s->unused : NEW(s->arena, Step);
    s->unused = step->next;
    s->count++;
    *step = (Step){.told = *told};
    return step;
}

static Step *add_step(Story *s, const Told *told) {
    Step *step = new_step(s, told), *parent = s->open;
    step->on_line = s->settings->line.number && is_in_view(s, told->note);
    step->parent = parent;
    step->previous = parent->last;
    *(parent->last ? &parent->last->next : &parent->first) = step;
    return parent->last = step;
}

static void recycle(Story *s, Step *step) {
    for (Step *child = step->first, *next; child; child = next) {
        next = child->next;
        recycle(s, child);
    }
    if (step->result) recycle(s, step->result);
    step->next = s->unused;
    s->unused = step;
    s->count--;
}

static void remove_step(Story *s, Step *step) {
    *(step->previous ? &step->previous->next : &step->parent->first) = step->next;
    *(step->next ? &step->next->previous : &step->parent->last) = step->previous;
    recycle(s, step);
}

static void lead_to(Step *step) {
    for (; step; step = step->parent) step->leads = true;
}

/* ---- Calls, loops and trips ---- */

static bool is_open(const Story *s, NoteKind kind) {
    return s->open != &s->root && s->open->told.note->kind == kind;
}

static void check_openings(const Story *s, Step *step) {
    const Note *note = step->told.note;
    for (int i = 0; i < s->settings->openings.count; i++) {
        const Opening *opening = &s->settings->openings.at[i];
        if (opening->line.number &&
            (!is_at(s, note, opening->line) ||
             (opening->trip && (note->kind != NOTE_TRIP || step->trips != opening->trip))))
            continue;
        step->is_asked = true;
        if (!s->opened[i]) lead_to(step);
        s->opened[i] = true;
    }
}

static void close_trip(Story *s, Step *trip) {
    const int first = s->settings->line.number ? FIRST_NARROW_TRIPS : FIRST_TRIPS;
    const bool has_room = s->count < LIMIT_TRACE_STEPS / 2;
    trip->follows_fold = trip->previous && trip->previous->is_spare;
    if (trip->follows_fold) remove_step(s, trip->previous);
    trip->is_spare = ++trip->parent->kept > first && !trip->leads && !(trip->is_asked && has_room);
}

static void close_step(Story *s) {
    Step *step = s->open;
    const Note *note = step->told.note;
    s->open = step->parent;
    if (s->settings->line.number && !step->first &&
        (note->kind == NOTE_TRIP || !is_in_view(s, note))) {
        remove_step(s, step);
    } else if (note->kind == NOTE_TRIP) {
        close_trip(s, step);
    } else if (s->count > LIMIT_TRACE_STEPS && !step->leads) {
        s->open->is_cut = true;
        remove_step(s, step);
    } else if (note->kind == NOTE_CALL && s->count > LIMIT_TRACE_STEPS / 2 && !step->leads &&
               step->parent != &s->root) {
        /* What is still to come needs room too. */
        step->is_cut |= step->first != NULL;
        while (step->first) remove_step(s, step->first);
    }
}

static void open_step(Story *s, const Told *told) {
    const bool is_trip = told->note->kind == NOTE_TRIP;
    if (is_trip && is_open(s, NOTE_TRIP)) close_step(s);
    Step *step = s->open = add_step(s, told);
    if (is_trip) step->trips = ++step->parent->trips;
    check_openings(s, step);
}

/* A return leaves loops with no word of their end. */
static void close_up_to(Story *s, NoteKind kind, const Told *result) {
    while (s->open != &s->root && !is_open(s, kind)) close_step(s);
    if (s->open == &s->root) return;
    if (result) s->open->result = new_step(s, result);
    close_step(s);
}

static bool has_failed_before(Story *s, int check) {
    while (s->failed.count <= check) PUSH(s->arena, s->failed, false);
    const bool before = s->failed.at[check];
    s->failed.at[check] = true;
    return before;
}

/* Calls and loops are always heard, since they nest no deeper than the source does, and are
 * cleared out as they end. */
void story_hear(void *context, const Told *told, bool failed) {
    Story *s = context;
    const Note *note = told->note;
    switch (note->kind) {
    case NOTE_CALL:
    case NOTE_LOOP:
    case NOTE_TRIP: open_step(s, told); return;
    case NOTE_CALL_END: close_up_to(s, NOTE_CALL, note->parts.count ? told : NULL); return;
    case NOTE_LOOP_END: close_up_to(s, NOTE_LOOP, NULL); return;
    default: break;
    }
    const bool is_news = failed && !has_failed_before(s, note->check);
    if (!is_in_view(s, note)) return;
    if (s->count >= LIMIT_TRACE_STEPS && !is_news) {
        s->open->is_cut = true;
        return;
    }
    Step *step = add_step(s, told);
    step->failed = failed;
    if (is_news) lead_to(step);
}

void story_end(Story *s) {
    while (s->open != &s->root) close_step(s);
}
