#include "options/readers.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "options/frames.h"

void read_switch(const Reading *r) { *(Switch *)r->field = r->value ? SWITCH_ON : SWITCH_OFF; }

void read_integer(const Reading *r) {
    int64_t value = 0;
    if (!parse_integer(r->value, &value) || (double)value < r->option->least ||
        (double)value > r->option->most)
        reject_value(r, "give a whole number from %.0f to %.0f", r->option->least, r->option->most);
    *(int *)r->field = (int)value;
}

void read_real(const Reading *r) {
    double value = 0;
    if (!parse_real(r->value, &value) || value < r->option->least || value > r->option->most)
        reject_value(r, "give a number from %g to %g", r->option->least, r->option->most);
    *(double *)r->field = value;
}

int read_keyword_from(const Reading *r, const char *word, const char *words) {
    const int index = word_index(word, words);
    if (index < 0)
        reject_value(r, "give %s%s", words_in_prose(r->arena, words),
                     did_you_mean(r->arena, word, words));
    return index + 1;
}

void read_keyword(const Reading *r) {
    const int keyword = read_keyword_from(r, r->value, r->option->about.choices);
    memcpy(r->field, &keyword, sizeof keyword); /* the field is one of several enums */
}

void read_text(const Reading *r) { *(const char **)r->field = r->value; }

void read_texts(const Reading *r) { PUSH(r->arena, *(Strings *)r->field, r->value); }

InputPath read_path_from(const Reading *r, const char *path) {
    if (!r->origin.folder) return (InputPath){path, true};
    return (InputPath){path_join(r->arena, r->origin.folder, path_with_slashes(r->arena, path)),
                       false};
}

void read_path(const Reading *r) { *(InputPath *)r->field = read_path_from(r, r->value); }

void read_paths(const Reading *r) {
    PUSH(r->arena, *(InputPaths *)r->field, read_path_from(r, r->value));
}

void read_folders(const Reading *r) {
    read_paths(r);
    PUSH(r->arena, r->settings->include_places, r->origin.where);
}

void read_size(const Reading *r) {
    Size size = {-1, -1};
    if (!same_caseless(r->value, "input") && !parse_size(r->value, &size))
        reject_value(r, "give WxH, N for a square, 720p, 1080p, 4k or input%s",
                     did_you_mean(r->arena, r->value, "720p|1080p|input"));
    *(Size *)r->field = size;
}

void read_grid(const Reading *r) {
    Size grid;
    if (!parse_grid(r->value, &grid) || (double)grid.width * grid.height > r->option->most)
        reject_value(r, "give columns and rows, such as 4x3, with at most %.0f cells",
                     r->option->most);
    *(Size *)r->field = grid;
}

void read_rate(const Reading *r) {
    Rational rate;
    if (!parse_rate(r->value, &rate))
        reject_value(r, "give a rate from 0.001 to 1000, such as 60, 29.97 or 30000/1001");
    *(Rational *)r->field = rate;
}

static Rational time_of(const Reading *r) {
    Rational time;
    if (!parse_time(r->value, &time))
        reject_value(r, "give a time of at most %d s, such as 7, 1.5s, 500ms, 1:30 or 2pi",
                     LIMIT_SECONDS);
    return time;
}

void read_time(const Reading *r) { *(Rational *)r->field = time_of(r); }

void read_span(const Reading *r) {
    if (time_of(r).num < 0) reject_value(r, "the time must not be negative");
    read_time(r);
}

void read_moment(const Reading *r) {
    const size_t length = strlen(r->value);
    const bool is_share = r->value[length - 1] == '%';
    Rational percent;
    if (!is_share)
        read_span(r);
    else if (parse_fraction(text_trim(r->arena, text_slice(r->arena, r->value, length - 1)),
                            &percent) &&
             ratio_compare(percent, whole(100)) <= 0)
        *(Rational *)r->field = ratio_div(percent, whole(100));
    else
        reject_value(r, "give a part of the film from 0%% to 100%%");
    r->settings->time_is_share = is_share;
}

void read_length(const Reading *r) {
    if (time_of(r).num <= 0) reject_value(r, "the length must be more than zero");
    read_time(r);
}

void read_duration(const Reading *r) {
    read_length(r);
    r->settings->loop = false;
}

void read_loop(const Reading *r) {
    read_duration(r);
    r->settings->loop = true;
}

void read_date(const Reading *r) {
    int64_t seconds = 0;
    if (!parse_date(r->value, &seconds))
        reject_value(r, "give a date such as 2024-12-31 or 2024-12-31T23:59:00, or now");
    read_text(r);
}

void read_audio(const Reading *r) {
    r->settings->no_audio = !r->value;
    if (r->value) read_path(r);
}

void read_define(const Reading *r) {
    const char *end = r->value + name_length(r->value);
    if (!is_letter(*r->value) || (*end && !strchr("=(", *end)) || strchr(r->value, '\n'))
        reject_value(r, "give NAME or NAME=VALUE");
    read_texts(r);
}

void read_frames(const Reading *r) {
    frames_check(r->arena, r->value);
    read_text(r);
}

void read_drawn(const Reading *r) {
    *(FrameList *)r->field = frames_parse(r->arena, r->value, (FilmLength){.step = whole(1)});
}

void read_depth(const Reading *r) {
    static const int depths[] = {8, 10, 16, 32};
    *(int *)r->field = depths[read_keyword_from(r, r->value, r->option->about.choices) - 1];
}

void read_shard(const Reading *r) {
    const Strings parts = text_split(r->arena, r->value, '/');
    int64_t shard = 0, shards = 0;
    if (parts.count != 2 || !parse_integer(parts.at[0], &shard) ||
        !parse_integer(parts.at[1], &shards) || shard < 1 || shard > shards ||
        shards > LIMIT_FRAMES)
        reject_value(r, "give K/N with K from 1 to N, such as 2/8");
    r->settings->shard = (int)shard;
    r->settings->shards = (int)shards;
}

void read_device(const Reading *r) {
    int64_t number = 0;
    if (!parse_integer(r->value, &number) || number < 0)
        read_keyword_from(r, r->value, r->option->about.choices);
    read_text(r);
}
