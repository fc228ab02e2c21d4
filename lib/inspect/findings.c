#include "inspect/findings.h"

void note_reach(Arena *arena, Finding *finding, const Pass *pass, int64_t frame) {
    EACH (known, finding->reached)
        if (known->pass == pass) return;
    PUSH(arena, finding->reached, (Spoiling){pass, frame});
}

static bool reaches_picture(const Finding *finding) {
    EACH (each, finding->reached)
        if (each->pass->kind == PASS_IMAGE) return true;
    return false;
}

/* Every GPU takes these in the way that their authors expect, or nearly every one. */
static bool is_commonplace(const Finding *finding) {
    return word_in(finding->complaint.kind, "smoothstep|texel|infinity");
}

static int rank_of(const Finding *finding) {
    const bool lesser =
        finding->harm == HARM_SPOILS ? !reaches_picture(finding) : is_commonplace(finding);
    return 2 * (int)finding->harm - lesser;
}

static int by_rank(const void *first, const void *second) {
    const Finding *a = *(const Finding *const *)first, *b = *(const Finding *const *)second;
    return rank_of(a) != rank_of(b) ? rank_of(b) - rank_of(a) : a->number - b->number;
}

static json_t *reach_json(Arena *arena, const Finding *finding) {
    json_t *list = pack(arena, "[]");
    EACH (each, finding->reached)
        add_item(arena, list,
                 pack(arena, "{ss sb sI}", "pass", as_utf8(arena, name_of_pass(each->pass)),
                      "picture", each->pass->kind == PASS_IMAGE, "frame", (json_int_t)each->frame));
    return list;
}

static json_t *finding_json(Arena *arena, const Scene *scene, const Finding *f) {
    static const char *const harms[] = {"none", "changes", "spoils", "stops"};
    return pack(arena, "{ss si si ss ss ss ss sb sb sI sI sI sO ss sO}", "file",
                as_utf8(arena, f->place.source->name), "line", place_line(f->place), "column",
                place_column(f->place), "kind", f->complaint.kind, "message", f->complaint.message,
                "excerpt", place_excerpt(arena, f->place) + 1, "pass",
                as_utf8(arena, name_of_pass(f->pass)), "picture", f->pass->kind == PASS_IMAGE,
                "final", f->pass == scene->subject && !scene->settings.pass, "frame",
                (json_int_t)f->frame, "pixels", (json_int_t)f->pixels, "all_pixels",
                (json_int_t)f->all_pixels, "pixel", point_json(arena, f->pass, f->example),
                "effect", harms[f->harm], "reaches", reach_json(arena, f));
}

static bool is_repeat(Findings findings, const Finding *finding) {
    for (int i = 0; finding->unset && findings.at[i] != finding; i++)
        if (findings.at[i]->unset == finding->unset) return true;
    return false;
}

json_t *findings_json(Arena *arena, const Scene *scene, Findings findings) {
    json_t *list = pack(arena, "[]");
    if (findings.count) qsort(findings.at, (size_t)findings.count, sizeof(Finding *), by_rank);
    EACH (finding, findings)
        if (!is_repeat(findings, *finding))
            add_item(arena, list, finding_json(arena, scene, *finding));
    return list;
}
