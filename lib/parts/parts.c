#include "parts/parts.h"

#include "base/text.h"
#include "parts/journal.h"
#include "parts/resume_stills.h"
#include "parts/resume_video.h"
#include "parts/shard.h"

#include <inttypes.h>

/* Stored work holds this hash, so what goes into it never changes for a given job. */
static void name_job(Arena *arena, Destination *destination) {
    const Plan *plan = destination->plan;
    const EncoderSetup *encoder = &destination->encoder;
    Builder text = {0};
    append_format(arena, &text, "%s\n%dx%d depth %d dither %d alpha %d\n", plan->film.identity.hash,
                  destination->width, destination->height, destination->depth, destination->dither,
                  plan->film.alpha);
    if (encoder->codec)
        append_format(arena, &text, "%s %s %s\n", encoder->codec->name,
                      av_get_pix_fmt_name(encoder->pixels),
                      encoder->transfer == TRANSFER_BT709 ? "bt709" : "srgb");
    if (encoder->transfer >= TRANSFER_LINEAR)
        append_format(arena, &text, "transfer %s\n",
                      word_at(arena, TRANSFER_WORDS, (int)encoder->transfer - 1));
    if (destination->sound.is_unusual)
        append_format(arena, &text, "sound %s\n", destination->sound.codec->name);
    EACH (option, encoder->options)
        append_format(arena, &text, "%s=%s\n", option->key, option->value);
    if (is_given(plan->settings.time))
        append_format(arena, &text, "time %" PRId64 "/%" PRId64 "\n", plan->settings.time.num,
                      plan->settings.time.den);
    if (!is_sequence(destination))
        EACH (run, plan->needs.frames)
            append_format(arena, &text, "frames %" PRId64 " %" PRId64 " %" PRId64 "\n", run->first,
                          run->count, run->step);
    destination->job = plan->film.identity;
    if (!digest_text(arena->log, built(&text), destination->job.hash)) arena_escape(arena);
}

static const SinkKind *sink_for(const Destination *destination) {
    const bool resuming = is_resuming(destination->plan);
    if (format_is(destination->format, FORMAT_VIDEO))
        return resuming ? &resumable_video_sink : &shard_sink;
    return resuming && format_is(destination->format, FORMAT_STILL) ? &resumable_stills_sink
                                                                    : destination->sink;
}

void plan_parts(Arena *arena, Plan *plan) {
    if (!plan->settings.shards && !is_resuming(plan)) return;
    EACH (destination, plan->destinations) {
        name_job(arena, destination);
        destination->encoder.joinable = true;
        destination->sink = sink_for(destination);
    }
}

void claim_work(Arena *arena, const Plan *plan, Claims *claims) {
    EACH (destination, plan->destinations) {
        if (destination->sink == &resumable_video_sink) claim_segments(arena, destination, claims);
        if (destination->sink != &resumable_stills_sink) continue;
        char path[JOURNAL_PATH_SIZE];
        journal_path(destination, path);
        PUSH(arena, *claims, (Claim){text_copy(arena, path), .is_written = true});
    }
}

const char *resumed_renderer(Arena *arena, const Plan *plan) {
    bool is_begun = false;
    EACH (destination, plan->destinations) {
        const char *renderer =
            destination->sink == &resumable_video_sink    ? segments_renderer(arena, destination)
            : destination->sink == &resumable_stills_sink ? journal_renderer(arena, destination)
                                                          : NULL;
        if (renderer && *renderer) return renderer;
        is_begun |= renderer != NULL;
    }
    return is_begun ? RENDERER_NOT_RECORDED : NULL;
}
