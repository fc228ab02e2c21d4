#include "parts/label.h"

#include "base/bounds.h"
#include "encode/libav.h"

#include <libavutil/avstring.h>

#define LABEL_MAGIC "shadervid-part/"

Label label_of(const Destination *destination) {
    const Plan *plan = destination->plan;
    Label label = {.job = destination->job,
                   .sum = NO_SUM,
                   .shard = MAX(plan->settings.shard, 1),
                   .shards = MAX(plan->settings.shards, 1),
                   .first = destination->first_place,
                   .count = destination->count,
                   .total = frames_count(plan->needs.frames)};
    const AVRational fps = ffmpeg_ratio(plan->film.fps);
    label.fps = (Rational){fps.num, fps.den};
    memcpy(label.renderer, plan->renderer, sizeof label.renderer);
    return label;
}

void label_write(Label label, char text[LABEL_SIZE]) {
    snprintf(text, LABEL_SIZE,
             LABEL_MAGIC
             "2 job=%s shard=%d/%d first=%d count=%d total=%d fps=%d/%d detail=%s" SUM_FIELD
             "%s renderer=%s",
             label.job.hash, (int)label.shard, (int)label.shards, (int)label.first,
             (int)label.count, (int)label.total, (int)label.fps.num, (int)label.fps.den,
             label.job.detail, label.sum, label.renderer);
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

/* Reads `before` and then as many hexadecimal digits as fill `hex`. */
static bool read_hex(const char **at, const char *before, char *hex, size_t size) {
    if (!av_strstart(*at, before, at) || strspn(*at, "0123456789abcdef") != size - 1) return false;
    av_strlcpy(hex, *at, size);
    *at += size - 1;
    return true;
}

LabelState label_read(const char *text, Label *label) {
    *label = (Label){.sum = NO_SUM};
    const char *at = text;
    int64_t version = 0;
    if (!starts_with(text, LABEL_MAGIC)) return LABEL_ABSENT;
    if (!read_field(&at, LABEL_MAGIC, 1, INT64_MAX, &version)) return LABEL_DAMAGED;
    if (version > 2) return LABEL_TOO_NEW;
    const bool readable =
        read_hex(&at, " job=", label->job.hash, sizeof label->job.hash) &&
        read_field(&at, " shard=", 1, LIMIT_FRAMES, &label->shard) &&
        read_field(&at, "/", label->shard, LIMIT_FRAMES, &label->shards) &&
        read_field(&at, " first=", 0, LIMIT_FRAMES, &label->first) &&
        read_field(&at, " count=", 0, LIMIT_FRAMES, &label->count) &&
        read_field(&at, " total=", 1, LIMIT_FRAMES, &label->total) &&
        read_field(&at, " fps=", 1, INT_MAX, &label->fps.num) &&
        read_field(&at, "/", 1, INT_MAX, &label->fps.den) &&
        (version == 1 || (read_hex(&at, " detail=", label->job.detail, sizeof label->job.detail) &&
                          read_hex(&at, SUM_FIELD, label->sum, sizeof label->sum))) &&
        av_strstart(at, " renderer=", &at);
    av_strlcpy(label->renderer, at, sizeof label->renderer);
    return readable ? LABEL_READ : LABEL_DAMAGED;
}
