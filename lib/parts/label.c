#include "parts/label.h"

#include "base/bounds.h"
#include "encode/libav.h"

#include <libavutil/avstring.h>

#define LABEL_MAGIC "shadervid-part/"
#define LABEL_START LABEL_MAGIC "1 job="

Label label_of(const Destination *destination) {
    const Plan *plan = destination->plan;
    Label label = {.shard = MAX(plan->settings.shard, 1),
                   .shards = MAX(plan->settings.shards, 1),
                   .first = destination->first_place,
                   .count = destination->count,
                   .total = frames_count(plan->needs.frames)};
    const AVRational fps = ffmpeg_ratio(plan->film.fps);
    label.fps = (Rational){fps.num, fps.den};
    memcpy(label.job, destination->job, sizeof label.job);
    memcpy(label.renderer, plan->renderer, sizeof label.renderer);
    return label;
}

void label_write(Label label, char text[LABEL_SIZE]) {
    snprintf(text, LABEL_SIZE,
             LABEL_START "%s shard=%d/%d first=%d count=%d total=%d fps=%d/%d renderer=%s",
             label.job, (int)label.shard, (int)label.shards, (int)label.first, (int)label.count,
             (int)label.total, (int)label.fps.num, (int)label.fps.den, label.renderer);
}

/* Reads `before` and then a number from `least` to `most`. */
static bool read_field(const char **at, const char *before, int64_t least, int64_t most,
                       int64_t *value) {
    if (!starts_with(*at, before) || !is_digit((*at)[strlen(before)])) return false;
    char *end;
    *value = strtoll(*at + strlen(before), &end, 10);
    *at = end;
    return *value >= least && *value <= most;
}

LabelState label_read(const char *text, Label *label) {
    if (!starts_with(text, LABEL_MAGIC)) return LABEL_ABSENT;
    if (!starts_with(text, LABEL_START)) return LABEL_TOO_NEW;
    const char *at = text + strlen(LABEL_START);
    if (strspn(at, "0123456789abcdef") != DIGEST_SIZE - 1) return LABEL_DAMAGED;
    av_strlcpy(label->job, at, sizeof label->job);
    at += DIGEST_SIZE - 1;
    const bool readable = read_field(&at, " shard=", 1, LIMIT_FRAMES, &label->shard) &&
                          read_field(&at, "/", label->shard, LIMIT_FRAMES, &label->shards) &&
                          read_field(&at, " first=", 0, LIMIT_FRAMES, &label->first) &&
                          read_field(&at, " count=", 0, LIMIT_FRAMES, &label->count) &&
                          read_field(&at, " total=", 1, LIMIT_FRAMES, &label->total) &&
                          read_field(&at, " fps=", 1, INT_MAX, &label->fps.num) &&
                          read_field(&at, "/", 1, INT_MAX, &label->fps.den) &&
                          av_strstart(at, " renderer=", &at);
    av_strlcpy(label->renderer, at, sizeof label->renderer);
    return readable ? LABEL_READ : LABEL_DAMAGED;
}
