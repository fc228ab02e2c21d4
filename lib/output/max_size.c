#include "output/max_size.h"

#include "base/text.h"
#include "encode/libav.h"

#include <math.h>

enum { MOST_TRIES = 10 };
/* As parts of the limit: what each try aims at, and what is near enough. */
#define AIM 0.975
#define ENOUGH 0.94
#define SOUND_AT_FIRST 0.25

typedef struct {
    double loss;
    int64_t size; /* 0 if there has been no such try */
    const char *summary;
} Try;

typedef struct {
    Arena arena;
    Recording recording;
    SoundSetup sound; /* the recording's, with the rate that is being tried */
    const Variant *plain;
    OutFile *output;
    int64_t limit;
    LossScale scale;
    Terms terms;
    int tries;
    Try over, under;         /* the nearest on each side of the limit, on these terms */
    OutFile *trial, *fitted; /* `fitted` holds `under` */
} Fitting;

PRINTF(2) static void note(Fitting *fit, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = text_format_v(&fit->arena, format, args);
    va_end(args);
    text = text_format(&fit->arena, "%s: %s", shown_name(fit->plain->setup.name), text);
    log_event(fit->arena.log, (sv_event){.kind = SV_EVENT_NOTE, .text = text});
}

static bool has_lossy_sound(const Fitting *fit) {
    return fit->recording.sound &&
           avcodec_descriptor_get(fit->sound.codec->id)->props & AV_CODEC_PROP_LOSSY;
}

static const char *summary_of(Fitting *fit, const Variant *variant) {
    if (!has_lossy_sound(fit)) return variant->summary;
    return text_format(&fit->arena, "%s and sound at %d kb/s", variant->summary,
                       fit->sound.bit_rate / 1000);
}

static Try try_loss(Fitting *fit, double loss) {
    const Variant variant = variant_with_loss(&fit->arena, fit->plain, fit->terms, loss);
    file_close(fit->trial);
    fit->trial = file_create_scratch(fit->output);
    const Try try = {loss, fit->trial ? replay(&fit->recording, &variant, fit->trial) : -1,
                     summary_of(fit, &variant)};
    if (try.size < 0) arena_escape(&fit->arena);
    note(fit, "try %d: %s%s with %s", ++fit->tries, try.size == fit->trial->size ? "" : "about ",
         bytes_in_prose(try.size).text, try.summary);
    if (try.size > fit->limit) return fit->over = try;
    file_close(fit->fitted);
    fit->fitted = fit->trial;
    fit->trial = NULL;
    return fit->under = try;
}

static double halvings(double from, double to) { return log2(from / to); }

/* Sizes are taken to lie on a line, in logarithms: between the tries on either side of the limit,
 * or else through the last two. */
static double next_loss(const Fitting *fit, Try before, Try last) {
    const LossScale scale = fit->scale;
    const double aim = AIM * (double)fit->limit;
    const Try over = fit->over, under = fit->under;
    if (over.size && under.size) {
        const double part =
            halvings((double)over.size, aim) / halvings((double)over.size, (double)under.size);
        const double loss = over.loss + CLAMP(part, 0.1, 0.9) * (under.loss - over.loss);
        return CLAMP(loss, over.loss + scale.grain, under.loss - scale.grain);
    }
    const double seen = before.size ? halvings((double)before.size, (double)last.size) /
                                          (last.loss - before.loss) * scale.halving
                                    : 1;
    const double step = halvings((double)last.size, aim) * scale.halving / CLAMP(seen, 0.1, 4);
    return last.loss + copysign(MAX(fabs(step), scale.grain), step);
}

static bool is_settled(const Fitting *fit, double most) {
    const Try over = fit->over, under = fit->under;
    if (!under.size) return over.size && over.loss >= most;
    return (double)under.size >= ENOUGH * (double)fit->limit || under.loss <= fit->scale.least ||
           (over.size && under.loss - over.loss < 1.5 * fit->scale.grain);
}

/* From `loss`, up to `most`. False if even that is too large. */
static bool search(Fitting *fit, double loss, double most) {
    fit->over = (Try){0};
    Try before = {0};
    for (int left = MOST_TRIES; left && !is_settled(fit, most); left--) {
        if (left == 1 && !fit->under.size) loss = most;
        loss = round(loss / fit->scale.grain) * fit->scale.grain;
        const Try last = try_loss(fit, CLAMP(loss, fit->scale.least, most));
        loss = next_loss(fit, before, last);
        before = last;
    }
    return fit->under.size > 0;
}

/* Sharp pictures lose less with few colours, and smooth ones with few pixels. Of the ways to
 * `loss`, this finds the one that strays least from the film. */
static double choose_softness(Fitting *fit, double loss) {
    enum { STEPS = 3 };
    const LossScale scale = fit->scale;
    double best = scale.soft, least_cost = INFINITY;
    for (int i = 0; i <= STEPS && scale.soft < scale.softest; i++) {
        const Terms terms = {scale.soft + (scale.softest - scale.soft) * i / STEPS, 1};
        const Variant variant = variant_with_loss(&fit->arena, fit->plain, terms, loss);
        const double error =
            replay_error(fit->arena.log, &fit->recording, &variant, fit->plain->frames);
        if (error < 0) arena_escape(&fit->arena);
        /* The size that was asked for is worth about a decibel. */
        const double cost = variant.setup.width == fit->plain->setup.width ? 0.8 * error : error;
        if (cost <= least_cost) best = terms.softness;
        least_cost = MIN(least_cost, cost);
    }
    return best;
}

/* Quality alone gives way first. If that is not enough, an animation's terms are chosen, and the
 * last resort is harsher ones. */
static bool search_all(Fitting *fit) {
    const LossScale scale = fit->scale;
    if (search(fit, scale.initial, scale.soft)) return true;
    if (format_is(fit->plain->setup.format, FORMAT_VIDEO)) return false;
    const double excess = (double)fit->over.size / (AIM * (double)fit->limit);
    const int stride = stride_for(fit->plain, excess);
    const double loss = scale.soft + log2(excess / stride);
    fit->terms = (Terms){choose_softness(fit, MAX(loss, scale.soft)), stride};
    if (search(fit, loss, fit->terms.softness + scale.shrinking)) return true;
    const Terms harsher[] = {{scale.softest, stride},
                             {scale.softest, stride_for(fit->plain, INFINITY)}};
    const double most = scale.softest + scale.shrinking;
    for (int i = 0; i < COUNT(harsher); i++) {
        if (harsher[i].softness <= fit->terms.softness && harsher[i].stride == fit->terms.stride)
            continue;
        fit->terms = harsher[i];
        if (search(fit, most, most)) return true;
    }
    return false;
}

/* A plain picture at its best may leave room, as a cover does over a song. */
static void give_rest_to_sound(Fitting *fit) {
    const int first = fit->sound.bit_rate;
    const double taken = (double)fit->under.size / (double)fit->limit;
    double part = sound_part(fit->plain, first) + 1 - taken;
    while (taken < ENOUGH && (fit->sound.bit_rate = sound_share(fit->plain, part)) > first) {
        if (try_loss(fit, fit->under.loss).size <= fit->limit) return;
        part = sound_part(fit->plain, fit->sound.bit_rate - 1);
    }
    fit->sound.bit_rate = first;
}

static _Noreturn void reject_limit(Fitting *fit) {
    const char *advice = fit->recording.sound
                             ? "lower --size, --fps or --duration, or give --no-audio"
                         : format_is(fit->plain->setup.format, FORMAT_VIDEO)
                             ? "lower --size, --fps or --duration"
                             : "shorten the film, or write mp4 or webm";
    reject(&fit->arena, SV_OUTPUT, "%s cannot fit in %s: even with %s it takes %s; %s",
           shown_name(fit->plain->setup.name), bytes_in_prose(fit->limit).text, fit->over.summary,
           bytes_in_prose(fit->over.size).text, advice);
}

static void copy_out(Fitting *fit) {
    enum { PIECE = 1 << 20 };
    void *piece = arena_alloc(&fit->arena, PIECE);
    for (int64_t at = 0; at < fit->fitted->size; at += PIECE) {
        const ssize_t size = file_read_at(fit->fitted, at, piece, PIECE);
        if (size < 0 || !file_write(fit->output, piece, (size_t)size)) arena_escape(&fit->arena);
    }
}

static void fit_film(void *context) {
    Fitting *fit = context;
    if (!search_all(fit)) reject_limit(fit);
    if (has_lossy_sound(fit)) give_rest_to_sound(fit);
    copy_out(fit);
    note(fit, "--max-size chose %s, which takes %d%% of %s", fit->under.summary,
         (int)(100 * (double)fit->under.size / (double)fit->limit),
         bytes_in_prose(fit->limit).text);
}

bool fit_to_size(Recording recording, const Variant *plain, OutFile *file) {
    Fitting fit = {.arena = {.log = file->log},
                   .recording = recording,
                   .plain = plain,
                   .output = file,
                   .limit = plain->setup.limit.bytes,
                   .scale = loss_scale(plain),
                   .terms = {INFINITY, 1}};
    if (recording.sound) {
        fit.sound = *recording.sound;
        fit.sound.bit_rate = sound_share(plain, SOUND_AT_FIRST);
        fit.recording.sound = &fit.sound;
    }
    const bool fits = arena_try(&fit.arena, fit_film, &fit);
    file_close(fit.trial);
    file_close(fit.fitted);
    arena_free(&fit.arena);
    return fits;
}
