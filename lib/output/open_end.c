#include "output/open_end.h"

#include "encode/libav.h"

#define GOES_BY_ONCE "standard input goes by once, so "

static int64_t last_of(FrameRun run) { return run.first + (run.count - 1) * run.step; }

static void check_order(Arena *arena, const Plan *plan) {
    const FrameList frames = plan->needs.frames;
    for (int i = 1; i < frames.count; i++)
        if (frames.at[i].first < last_of(frames.at[i - 1]))
            reject(arena, SV_USAGE, GOES_BY_ONCE "--frames must name them in their order");
    const Destination *drawn = NULL;
    EACH (each, plan->destinations) {
        if (!each->count) continue;
        if (drawn && drawn->rendition != each->rendition)
            reject(arena, SV_USAGE,
                   GOES_BY_ONCE "it cannot be drawn for both %s and %s, which differ in depth; "
                                "save the video to a file",
                   shown_name(drawn->name), shown_name(each->name));
        drawn = each;
    }
}

void plan_for_pipe(Arena *arena, Plan *plan) {
    if (!plan->film.is_piped) return;
    check_order(arena, plan);
    OutputNeeds *needs = &plan->needs;
    const FrameRun last = needs->frames.at[needs->frames.count - 1];
    needs->is_open_ended =
        plan->film.is_open_ended && last_of(last) + last.step >= plan->film.frames;
    if (!needs->is_open_ended) return;
    const bool draws_all = needs->count == frames_count(needs->frames);
    if (plan->settings.depfile || !draws_all)
        reject(arena, SV_USAGE,
               "%s needs the film's length, which standard input tells only at its end; give "
               "--duration",
               draws_all ? "--depfile" : "sound with no film");
    EACH (each, plan->destinations) each->sound.is_open_ended = true;
}

void end_plan_at(Plan *plan, int64_t count) {
    plan->needs.count = count;
    EACH (each, plan->destinations) {
        each->count = MIN(each->count, count);
        each->sound.frames = count;
    }
}
