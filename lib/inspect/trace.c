#include "inspect/trace.h"

#include "inspect/doubt.h"
#include "inspect/story.h"
#include "inspect/wording.h"

#include <inttypes.h>

typedef struct {
    Bench bench;
    Checks checks;
    Noted noted;
    Arena *scratch;
    Story story;
    Followed pixel;
    Probed *doubting;
    bool *used; /* for each check that counts only if it is; NULL until one is found to be */
} Trace;

/* ---- Running ---- */

static Point chosen_point(const Bench *b) {
    const PixelChoice pixel = b->scene->settings.pixel;
    const Pass *pass = b->bound.pass;
    const Size size = b->bound.size;
    if (pixel.x >= size.width || pixel.y >= size.height)
        reject(b->arena, SV_USAGE, "--pixel %d,%d is outside %s, which is %dx%d", pixel.x, pixel.y,
               pass->target ? name_of_pass(pass) : "the picture", size.width, size.height);
    if (pixel.face && !draws_cube(pass))
        reject(b->arena, SV_USAGE, "--pixel takes a third number only for the face of a cube map");
    return (Point){pixel.x, pixel.y, pixel.face};
}

static bool is_pixel_spoiled(const Trace *t) {
    for (int c = 0; c < channels_of(&t->bench); c++)
        if (is_spoiled(&t->bench, t->pixel.color[c])) return true;
    return false;
}

static void hear(void *context, const Told *told, bool failed) {
    Trace *t = context;
    const int check = told->note->check;
    if (!failed || !counts_only_if_used(t->checks.list.at[check].rule) ||
        (t->used && t->used[check]))
        story_hear(&t->story, told, failed);
}

static void follow_story(Trace *t, Point point) {
    story_start(&t->story, t->scratch, &t->bench.scene->settings, t->bench.bound.pass);
    t->pixel = follow(&t->bench, t->scratch, &t->noted, point, hear, t);
    story_end(&t->story);
}

static void find_used(Trace *t, Point point) {
    Example example = {.at = point};
    memcpy(example.color, t->pixel.color, sizeof example.color);
    const int count = t->pixel.endless ? 0 : t->checks.list.count;
    for (int check = 0; check < count; check++) {
        if (!t->pixel.failures[check].note || !counts_only_if_used(t->checks.list.at[check].rule) ||
            !changed_example(&t->bench, t->doubting, &t->checks, check, &example, 1))
            continue;
        if (!t->used) t->used = NEW_ARRAY(t->scratch, bool, t->checks.list.count);
        t->used[check] = true;
    }
}

/* A buffer may run several times in a frame. The run to tell of is the first that spoils the
 * pixel, or else the last. */
static void before_pass(Bench *b) {
    Trace *t = (Trace *)b;
    const Scene *scene = b->scene;
    const Pass *pass = b->bound.pass;
    if (pass == scene->subject && b->is_asked) {
        const Point point = chosen_point(b);
        arena_free(t->scratch);
        t->used = NULL;
        follow_story(t, point);
        find_used(t, point);
        if (t->used) follow_story(t, point);
        b->endless = (Endless){t->pixel.endless, point};
        b->is_done = !pass->target || is_pixel_spoiled(t) ||
                     (pass->steps == 1 && !scene->accumulate && !scene->warmup &&
                      !is_given(scene->settings.sim_fps));
    }
}

/* ---- Telling ---- */

/* The statement's keyword and its brackets, as they were written; or just the keyword. */
static const char *header_text(Arena *arena, const Node *node, const char *keyword) {
    enum { LONGEST = 60 };
    const char *at = node->place.source->text + node->place.offset;
    if (node->kind == NODE_FOR && starts_with(at, "while")) keyword = "while";
    if (!starts_with(at, keyword) || node->kind == NODE_DO) return keyword;
    const size_t line = strcspn(at, "\n");
    size_t length = strcspn(at, "(");
    for (int depth = 0; length < line && (depth += (at[length] == '(') - (at[length] == ')'));)
        length++;
    if (length < MIN(line, LONGEST)) return text_slice(arena, at, length + 1);
    for (length = MIN(line, LONGEST); (at[length] & 0xc0) == 0x80;) length--;
    return text_format(arena, "%.*s...", (int)length, at);
}

static const char *call_text(Arena *arena, const Pass *pass, const Told *told) {
    const Function *function = told->note->node->function;
    Strings arguments = {0};
    for (int i = 0; i < function->parameters.count; i++) {
        const Symbol *parameter = function->parameters.at[i];
        PUSH(arena, arguments,
             parameter->storage == STORAGE_OUT
                 ? text_format(arena, "out %s", parameter->name)
                 : text_format(arena, "%s = %s", parameter->name, part_text(arena, pass, told, i)));
    }
    return text_format(arena, "%s(%s)", function->symbol->name, text_join(arena, arguments, ", "));
}

typedef struct {
    const char *kind, *text;
    const Told *value; /* whose last part is the step's value; or NULL */
} Line;

static Line line_of(Arena *arena, const Trace *t, const Step *step) {
    const Pass *pass = t->bench.scene->subject;
    const Told *told = &step->told;
    const Note *note = told->note;
    const Node *node = note->node;
    if (step->failed)
        return (Line){"fault",
                      .text =
                          complaint_of(arena, pass, &t->checks.list.at[note->check], told).message};
    switch (note->kind) {
    case NOTE_WRITE: return (Line){"assignment", target_text(arena, told), told};
    case NOTE_CALL:
        return (Line){"call", call_text(arena, pass, told),
                      step->result ? &step->result->told : NULL};
    case NOTE_BRANCH:
        return (Line){"branch",
                      node->kind == NODE_CHOICE
                          ? "?:"
                          : header_text(arena, node, node->kind == NODE_IF ? "if" : "switch"),
                      told};
    case NOTE_JUMP:
        return (Line){"jump", word_at(arena, JUMP_WORDS, (int)node->jump),
                      note->parts.count ? told : NULL};
    case NOTE_LOOP:
        return (Line){"loop",
                      .text = header_text(arena, node, node->kind == NODE_DO ? "do" : "for")};
    case NOTE_TRIP: return (Line){"trip", .text = text_format(arena, "trip %d", step->trips)};
    default: return (Line){"texture", operation_text(arena, pass, told), told};
    }
}

static json_t *steps_json(Arena *arena, const Trace *t, const Step *parent);

static json_t *step_json(Arena *arena, const Trace *t, const Step *step) {
    const NoteKind kind = step->told.note->kind;
    const Line line = line_of(arena, t, step);
    json_t *json = place_json(arena, place_of(step->told.note));
    put(arena, json, "kind", pack(arena, "s", line.kind));
    put(arena, json, "text", pack(arena, "s", line.text));
    if (line.value) {
        const int last = line.value->note->parts.count - 1;
        put(arena, json, "value", part_json(arena, line.value, last));
        put(arena, json, "value_text",
            pack(arena, "s", part_text(arena, t->bench.scene->subject, line.value, last)));
    }
    if (kind == NOTE_LOOP || kind == NOTE_TRIP)
        put(arena, json, kind == NOTE_LOOP ? "trips" : "trip", pack(arena, "i", step->trips));
    if (step->is_asked || step->leads) put(arena, json, "open", pack(arena, "b", true));
    if (step->on_line) put(arena, json, "on_line", pack(arena, "b", true));
    if (step->follows_fold) put(arena, json, "follows_fold", pack(arena, "b", true));
    if (step->is_cut) put(arena, json, "cut", pack(arena, "b", true));
    if (step->first) put(arena, json, "steps", steps_json(arena, t, step));
    return json;
}

static json_t *steps_json(Arena *arena, const Trace *t, const Step *parent) {
    json_t *list = pack(arena, "[]");
    for (const Step *step = parent->first; step; step = step->next)
        add_item(arena, list, step_json(arena, t, step));
    return list;
}

static void warn_of_idle_choices(const Trace *t) {
    const Settings *settings = &t->bench.scene->settings;
    Log *log = t->bench.arena->log;
    if (settings->line.number && !t->story.root.first)
        warn(log, SV_USAGE, "--line %d: this pixel does nothing on that line",
             settings->line.number);
    for (int i = 0; i < settings->openings.count; i++)
        if (!t->story.opened[i])
            warn(log, SV_USAGE, "--open: this pixel makes no such call or trip on line %d",
                 settings->openings.at[i].line.number);
}

static Debugged tell_story(const Trace *t) {
    const Bench *b = &t->bench;
    Arena *arena = b->arena;
    const Pass *pass = b->scene->subject;
    const PixelChoice pixel = b->scene->settings.pixel;
    json_t *json =
        pack(arena, "{ss ss sI sO sO sO ss sb}", "pass", as_utf8(arena, name_of_pass(pass)), "file",
             as_utf8(arena, t->story.own->name), "frame", (json_int_t)b->frame, "pixel",
             point_json(arena, pass, (Point){pixel.x, pixel.y, pixel.face}), "steps",
             steps_json(arena, t, &t->story.root), "color", floats_json(arena, t->pixel.color, 4),
             "color_text", floats_text(arena, t->pixel.color, 4), "discarded", t->pixel.discarded);
    warn_of_idle_choices(t);
    return (Debugged){.json = json};
}

Debugged trace_pixel(Arena *arena, const Scene *scene, Renderer *renderer, FrameList frames) {
    Trace *t = NEW(arena, Trace);
    Bench *b = &t->bench;
    *b = (Bench){.arena = arena, .scene = scene, .before_pass = before_pass};
    t->checks.arena = arena;
    t->noted = (Noted){checker_for(CHECKER_NOTES, &t->checks, -1), probed_new(arena)};
    t->doubting = probed_new(arena);
    t->scratch = arena_child(arena);
    bench_run(b, renderer, frames);
    Debugged verdict = t->story.arena ? tell_story(t) : (Debugged){0};
    if (b->endless.loop)
        verdict.fault = error_at(arena, b->endless.loop->place, endless_complaint(arena).message);
    else if (!verdict.json)
        reject(arena, SV_USAGE, "%s does not run in frame %" PRId64 "; try the frame before",
               name_of_pass(scene->subject), b->frame);
    return verdict;
}
