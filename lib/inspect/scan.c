/* After the census, the interpreter explains a few pixels of each check that failed. */
#include "inspect/scan.h"

#include "inspect/doubt.h"
#include "inspect/findings.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    Checks checks;
    Checker flagger;
    Probed *flagged;
    Noted noted;
    LIST(Finding *) by_check; /* NULL for those that have not failed */
    Finding *unexplained;
    bool was_spoiled;
} PassScan;

/* What first spoiled each channel of a buffer, for as long as that stays so. */
typedef struct {
    Finding *causes[4];
    bool spoiled[4];
} BufferState;

typedef struct {
    Bench bench;
    PassScan *passes;
    BufferState *buffers;
    Findings findings;
    json_t *spoiled;
    const char *fault;
    Probed *doubting;

    /* Of the pass that is being scanned. */
    PassScan *pass;
    Arena *scratch;
    Census census;
} Scan;

static Finding *new_finding(Scan *s, Place place) {
    const Bench *b = &s->bench;
    Finding *finding = NEW(b->arena, Finding);
    *finding = (Finding){.place = place,
                         .pass = b->bound.pass,
                         .frame = b->frame,
                         .all_pixels = (int64_t)b->bound.size.width * b->bound.size.height *
                                       pass_faces(b->bound.pass),
                         .number = s->findings.count};
    PUSH(b->arena, s->findings, finding);
    return finding;
}

static Finding **finding_of(const Scan *s, int check) {
    PassScan *pass = s->pass;
    while (pass->by_check.count <= check) PUSH(s->bench.arena, pass->by_check, NULL);
    return &pass->by_check.at[check];
}

/* A finding is told by its most telling example. */
static Finding *record(Scan *s, const Told *failure, Point at, Harm harm) {
    const Bench *b = &s->bench;
    const int number = failure->note->check;
    const Check *check = &s->pass->checks.list.at[number];
    Finding **known = finding_of(s, number);
    if (*known && (*known)->harm >= harm) return *known;
    Finding *f = *known = *known ? *known : new_finding(s, check->place);
    f->complaint = complaint_of(b->arena, f->pass, check, failure);
    if (check->rule == RULE_UNSET) f->unset = root_of_target(failure->note->node)->symbol;
    f->harm = harm;
    f->frame = b->frame;
    f->pixels = MAX(1, number < s->census.check_count ? s->census.checks[number].pixels : 0);
    f->example = at;
    return f;
}

/* The buffer that a check finds spoiled, if it is of that kind. The fault began elsewhere then. */
static BufferState *buffer_read_by(const Scan *s, int number) {
    const Check *check = &s->pass->checks.list.at[number];
    if (check->rule != RULE_FINITE || check->unit < 0) return NULL;
    const Texture *texture = s->bench.bound.pass->bindings.at[check->unit].texture;
    return texture && texture->target ? &s->buffers[texture->target->index] : NULL;
}

/* ---- NaNs and infinities in the colour ---- */

static Finding *record_unexplained(Scan *s, const Followed *pixel, int channel, Point at) {
    const Bench *b = &s->bench;
    if (s->pass->unexplained) return s->pass->unexplained;
    const float value = pixel->color[channel];
    Finding *f = s->pass->unexplained = new_finding(s, b->bound.pass->fragment->entry);
    f->complaint = (Complaint){
        isnan(value) ? "nan" : "infinity",
        text_format(b->arena, "the colour is %s%s", floats_text(b->arena, pixel->color, 4),
                    isfinite(value) ? ", and this buffer holds nothing above 65504" : "")};
    f->harm = HARM_SPOILS;
    f->pixels = s->census.spoiled_pixels;
    f->example = at;
    return f;
}

static Finding *cause_of(Scan *s, const Followed *pixel, int channel, Point at) {
    const Beginning beginning = pixel->beginnings[channel];
    if (beginning.check < 0) return record_unexplained(s, pixel, channel, at);
    const BufferState *buffer = buffer_read_by(s, beginning.check);
    for (int c = 0; buffer && c < 4; c++)
        if (buffer->causes[(beginning.channel + c) % 4])
            return buffer->causes[(beginning.channel + c) % 4];
    return record(s, &pixel->failures[beginning.check], at, HARM_SPOILS);
}

/* Returns whether a channel's fault began at this check. */
static bool explain_pixel(Scan *s, Point at, int check) {
    Bench *b = &s->bench;
    const Pass *pass = b->bound.pass;
    Arena *scratch = arena_child(s->scratch);
    const Followed pixel = follow(b, scratch, &s->pass->noted, at, NULL, NULL);
    bool began_there = false;
    for (int c = 0; c < channels_of(b); c++) {
        if (!is_spoiled(b, pixel.color[c])) continue;
        Finding *cause = cause_of(s, &pixel, c, at);
        note_reach(b->arena, cause, pass, b->frame);
        if (pass->target && !s->buffers[pass->target->index].causes[c])
            s->buffers[pass->target->index].causes[c] = cause;
        began_there |= pixel.beginnings[c].check == check;
    }
    arena_free(scratch);
    return began_there;
}

static void explain_spoiling(Scan *s) {
    const Bench *b = &s->bench;
    const Pass *pass = b->bound.pass;
    const int64_t pixels = s->census.spoiled_pixels;
    for (int check = 0; check < s->census.check_count; check++) {
        const Examples *examples = &s->census.checks[check].spoiled;
        for (int i = 0; i < examples->count; i++)
            if (explain_pixel(s, examples->at[i].at, check)) break;
    }
    for (int c = 0; c < 4; c++)
        if (s->census.spoiled[c].count) explain_pixel(s, s->census.spoiled[c].at[0].at, -1);
    if (s->pass->was_spoiled) return;
    s->pass->was_spoiled = true;
    const char *name = as_utf8(b->arena, name_of_pass(pass));
    add_item(b->arena, s->spoiled,
             pack(b->arena, "{ss sb sI sI}", "pass", name, "picture", pass->kind == PASS_IMAGE,
                  "frame", (json_int_t)b->frame, "pixels", (json_int_t)pixels));
    if (!s->fault || pass->kind == PASS_IMAGE)
        s->fault = text_format(
            b->arena, "a NaN or an infinity reaches %s, in %" PRId64 " pixel%s of frame %" PRId64,
            pass->kind == PASS_IMAGE ? "the picture" : name, pixels, pixels == 1 ? "" : "s",
            b->frame);
}

/* ---- The other checks ---- */

/* Nothing is reported unless the interpreter sees it too. */
static Finding *confirm(Scan *s, int check, Point at, Harm harm) {
    Arena *scratch = arena_child(s->scratch);
    const Told *failure =
        &follow(&s->bench, scratch, &s->pass->noted, at, NULL, NULL).failures[check];
    Finding *finding = failure->note ? record(s, failure, at, harm) : NULL;
    arena_free(scratch);
    return finding;
}

/* Every GPU gives the same infinity, so another result is no fair test of one. */
static void explain_check(Scan *s, int check) {
    const Examples *examples = &s->census.checks[check].any;
    const Finding *finding = *finding_of(s, check);
    if (!finding && !counts_only_if_used(s->pass->checks.list.at[check].rule)) {
        finding = confirm(s, check, examples->at[0].at, HARM_NONE);
        if (!finding) return;
    }
    if (finding && (finding->harm > HARM_NONE || same(finding->complaint.kind, "infinity"))) return;
    const Example *changed = changed_example(&s->bench, s->doubting, &s->pass->checks, check,
                                             examples->at, examples->count);
    if (changed) confirm(s, check, changed->at, HARM_CHANGES);
}

/* ---- Passes ---- */

static void record_endless(Scan *s) {
    const Bench *b = &s->bench;
    Finding *f = new_finding(s, b->endless.loop->place);
    f->complaint = endless_complaint(b->arena);
    f->harm = HARM_STOPS;
    f->pixels = 1;
    f->example = b->endless.at;
    s->fault = "a loop seems endless, so the scan stopped there";
}

static void scan_pass(Scan *s) {
    Bench *b = &s->bench;
    PassScan *pass = s->pass = &s->passes[b->bound.inputs.pass];
    if (!pass->flagged) {
        pass->checks.arena = b->arena;
        pass->flagger = checker_for(CHECKER_FLAGS, &pass->checks, -1);
        pass->flagged = probed_new(b->arena);
        pass->noted = (Noted){checker_for(CHECKER_NOTES, &pass->checks, -1), probed_new(b->arena)};
    }
    arena_free(s->scratch);
    s->census = take_census(b, s->scratch, &pass->flagger, pass->flagged);
    if (b->endless.loop) return;
    if (s->census.spoiled_pixels) explain_spoiling(s);
    for (int check = 0; check < s->census.check_count; check++)
        if (s->census.checks[check].pixels && !buffer_read_by(s, check)) explain_check(s, check);
}

static void before_pass(Bench *b) {
    if (b->is_asked) scan_pass((Scan *)b);
}

static void find_spoiled_channels(const Image *image, bool spoiled[4]) {
    typedef float Texel __attribute__((vector_size(16), aligned(4), may_alias));
    Texel sum = {0};
    for (int face = 0; image->layout.floats && face < image_faces(image); face++) {
        const ImageLevel level = image_level(image, 0, face);
        for (int y = 0; y < level.extent.height; y++) {
            const Texel *row = (const Texel *)texel_at(&level, 0, y, 0);
            for (int x = 0; x < level.extent.width; x++) sum += row[x] * 0;
        }
    }
    for (int c = 0; c < 4; c++) spoiled[c] = isnan(sum[c]);
}

/* A frame that is run only for its state is scanned if it is the one that spoils a buffer. */
static void after_buffer(Bench *b, const Image *drawn) {
    Scan *s = (Scan *)b;
    BufferState *buffer = &s->buffers[b->bound.pass->target->index];
    bool spoiled[4], is_news = false;
    find_spoiled_channels(drawn, spoiled);
    for (int c = 0; c < 4; c++) is_news |= spoiled[c] && !buffer->spoiled[c];
    if (is_news && !b->is_asked) scan_pass(s);
    for (int c = 0; c < 4; c++) {
        buffer->spoiled[c] = spoiled[c];
        if (!spoiled[c]) buffer->causes[c] = NULL;
    }
}

Debugged scan_scene(Arena *arena, const Scene *scene, Renderer *renderer, FrameList frames) {
    Scan *s = NEW(arena, Scan);
    s->bench = (Bench){
        .arena = arena, .scene = scene, .before_pass = before_pass, .after_buffer = after_buffer};
    s->passes = NEW_ARRAY(arena, PassScan, bench_pass_count(&s->bench));
    s->buffers = NEW_ARRAY(arena, BufferState, scene->targets.count);
    s->spoiled = pack(arena, "[]");
    s->doubting = probed_new(arena);
    s->scratch = arena_child(arena);
    bench_run(&s->bench, renderer, frames);
    if (s->bench.endless.loop) record_endless(s);
    if (!s->fault && s->findings.count && scene->settings.strict == SWITCH_ON)
        s->fault = "--strict makes any finding an error";
    return (Debugged){pack(arena, "{sO sO sO}", "frames", frames_json(arena, frames), "findings",
                           findings_json(arena, scene, s->findings), "spoiled", s->spoiled),
                      s->fault};
}
