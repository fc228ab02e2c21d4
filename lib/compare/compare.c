#include "compare/compare.h"

#include "base/path.h"
#include "base/text.h"
#include "compare/exact.h"
#include "compare/pairing.h"
#include "output/claims.h"
#include "output/file.h"
#include "output/snapshot.h"

#include <inttypes.h>
#include <math.h>

/* docs/testing.md says how the last two were chosen. */
enum { DEFAULT_MIN_PSNR = 45, TEST_MIN_PSNR = 45, TEST_MIN_PATCH_PSNR = 25 };

typedef enum { STILL_GOT, STILL_EXPECTED, STILL_DIFFERENCE, STILL_COUNT } Still;
#define STILL_WORDS "got|expected|difference"

typedef struct {
    int64_t place;
    Score score;
} Frame;

typedef struct {
    Arena *arena;
    const Settings *settings;
    Inputs inputs;
    Pairing pairing;
    double least, least_patch;   /* the second is -INFINITY if no patch can fail */
    Frame worst, most_damaged;   /* the second by its patch alone */
    Picture stills[STILL_COUNT]; /* of the worst frame, made when they are first needed */
} Judge;

/* ---- Pictures of the worst frame ---- */

static const Picture *still_like(Judge *judge, Still which, const Picture *model) {
    Picture *still = &judge->stills[which];
    if (still->top) return still;
    void **pixels = arena_defer(judge->arena, free);
    *pixels = allocate(judge->arena->log, (size_t)model->width * (size_t)model->height, 4);
    if (!*pixels) arena_escape(judge->arena);
    *still =
        (Picture){model->width, model->height, PIXELS_U8, *pixels, 4 * (ptrdiff_t)model->width};
    return still;
}

static void keep_both(Judge *judge, const Picture *got, const Picture *want) {
    draw_as_bytes(got, still_like(judge, STILL_GOT, got));
    draw_as_bytes(want, still_like(judge, STILL_EXPECTED, want));
}

static void check_name(Judge *judge, const char *path) {
    refuse_clash(judge->arena, path, &judge->inputs);
    if (judge->settings->no_clobber == SWITCH_ON && !file_check_absent(judge->arena->log, path))
        arena_escape(judge->arena);
}

static void write_still(Judge *judge, Still which, const char *path) {
    if (!snapshot_write(judge->arena->log, path, &judge->stills[which])) arena_escape(judge->arena);
}

static void write_stills(Judge *judge, Comparison *result) {
    if (!judge->stills[STILL_GOT].top) return;
    for (int i = 0; i < STILL_COUNT && judge->stills[i].top; i++) {
        const char *path = text_format(judge->arena, "%s%s.png", judge->settings->stills,
                                       word_at(judge->arena, STILL_WORDS, i));
        check_name(judge, path);
        write_still(judge, (Still)i, path);
    }
    result->stills = judge->stills[STILL_DIFFERENCE].top ? STILL_WORDS : "got|expected";
}

/* ---- Scoring ---- */

static void release_reel(void *reel) { reel_close(reel); }

static Reel *open_reel(Arena *arena, const MediaInfo *info) {
    void **reel = arena_defer(arena, release_reel);
    *reel = reel_open(arena->log, info);
    if (!*reel) arena_escape(arena);
    return *reel;
}

static const Picture *next_picture(Arena *arena, Reel *reel) {
    const Picture *picture = may_continue(arena->log) ? reel_next(reel) : NULL;
    if (!picture) arena_escape(arena);
    return picture;
}

/* How many dB the frame has to spare. */
static double margin(const Judge *judge, Score score) {
    return fmin(score.psnr - judge->least, score.patch_psnr - judge->least_patch);
}

static void note_frame(Judge *judge, Frame frame, const Picture *got, const Picture *want) {
    if (!frame.place || frame.score.patch_psnr < judge->most_damaged.score.patch_psnr)
        judge->most_damaged = frame;
    if (frame.place && margin(judge, frame.score) >= margin(judge, judge->worst.score)) return;
    judge->worst = frame;
    const bool is_shown = judge->settings->stills && margin(judge, frame.score) < 0;
    if (is_shown) keep_both(judge, got, want);
    if (is_shown || judge->settings->diff)
        draw_difference(got, want, still_like(judge, STILL_DIFFERENCE, got));
}

static void check_sizes(Judge *judge, Reel *got_reel, Reel *want_reel, Comparison *result) {
    const MediaInfo *got = judge->pairing.got, *want = judge->pairing.want;
    if (got->width == want->width && got->height == want->height) return;
    if (judge->settings->stills) {
        keep_both(judge, next_picture(judge->arena, got_reel),
                  next_picture(judge->arena, want_reel));
        write_stills(judge, result);
    }
    reject(judge->arena, SV_DIFFERENT, "%s is %dx%d, but %s is %dx%d", got->name, got->width,
           got->height, want->name, want->width, want->height);
}

/* `arena` outlives the judge's, and so holds the result. */
static void score_frames(Arena *arena, Judge *judge, Comparison *result) {
    Arena *scratch = judge->arena;
    const Pairing *pairing = &judge->pairing;
    const char *diff = judge->settings->diff;
    Reel *got_reel = open_reel(scratch, pairing->got);
    Reel *want_reel = open_reel(scratch, pairing->want);
    if (diff && !same_caseless(path_extension(diff), "png"))
        reject(arena, SV_USAGE, "--diff %s: the picture is a PNG, so end its name in .png", diff);
    if (diff) check_name(judge, diff);
    result->frames = pairing->got->frames;
    check_sizes(judge, got_reel, want_reel, result);
    check_pairing(scratch, pairing, judge->settings);
    for (int64_t place = 0; place < pairing->got->frames; place++) {
        const Picture *got = next_picture(arena, got_reel), *want = next_picture(arena, want_reel);
        const Frame frame = {place, score_pictures(scratch, got, want)};
        note_frame(judge, frame, got, want);
        if (margin(judge, frame.score) >= 0)
            frames_add(arena, &result->passed, paired_number(pairing, place));
    }
    result->is_scored = true;
    result->worst_frame = paired_number(pairing, judge->worst.place);
    result->score = judge->worst.score;
    if (diff) write_still(judge, STILL_DIFFERENCE, diff);
    write_stills(judge, result);
}

/* ---- The verdict ---- */

static const char *name_frame(const Judge *judge, Frame frame) {
    const Pairing *pairing = &judge->pairing;
    return text_format(judge->arena, "%s differs from %s: frame %" PRId64,
                       file_at(pairing->got, frame.place), file_at(pairing->want, frame.place),
                       paired_number(pairing, frame.place));
}

static const char *name_patch(const Judge *judge, Frame frame) {
    return text_format(
        judge->arena, "%s has a patch at %d,%d from the top left that scores %.2f dB",
        name_frame(judge, frame), frame.score.patch_x, frame.score.patch_y, frame.score.patch_psnr);
}

static void pass_verdict(const Judge *judge) {
    const Frame worst = judge->worst;
    if (worst.score.psnr < judge->least)
        reject(judge->arena, SV_DIFFERENT, "%s scores %.2f dB, and --min-psnr is %g",
               name_frame(judge, worst), worst.score.psnr, judge->least);
    if (worst.score.patch_psnr < judge->least_patch)
        reject(judge->arena, SV_DIFFERENT, "%s, and --min-patch-psnr is %g",
               name_patch(judge, worst), judge->least_patch);
    /* Whoever lowers --min-psnr below a speck's score expects such patches. */
    if (isinf(judge->least_patch) && judge->least >= TEST_MIN_PATCH_PSNR &&
        judge->most_damaged.score.patch_psnr < TEST_MIN_PATCH_PSNR)
        warn(judge->arena->log, SV_DIFFERENT, "%s; --min-patch-psnr %d would fail it",
             name_patch(judge, judge->most_damaged), TEST_MIN_PATCH_PSNR);
}

static void refuse_missing(Arena *arena, Strings missing) {
    if (missing.count == 1) reject(arena, SV_INPUT, "the reference %s is missing", missing.at[0]);
    if (missing.count)
        reject(arena, SV_INPUT, "the references %s and %d more are missing", missing.at[0],
               missing.count - 1);
}

static void choose_limits(Judge *judge) {
    const Settings *settings = judge->settings;
    judge->least = settings->test_case ? TEST_MIN_PSNR : DEFAULT_MIN_PSNR;
    judge->least_patch = settings->test_case ? TEST_MIN_PATCH_PSNR : -INFINITY;
    if (settings->min_psnr >= 0) judge->least = settings->min_psnr;
    if (settings->min_patch_psnr >= 0) judge->least_patch = settings->min_patch_psnr;
}

void compare_media(Arena *arena, const Settings *settings, Comparison *result) {
    *result = (Comparison){0};
    if (settings->inputs.count != 2)
        reject(arena, SV_USAGE, "compare takes two files, the result and the reference, not %d",
               settings->inputs.count);
    Arena *scratch = arena_child(arena);
    Judge judge = {scratch, settings, .inputs = {.arena = scratch, .threads = settings->threads}};
    choose_limits(&judge);
    if (settings->confine) inputs_confine(&judge.inputs, settings->confine);
    if (!compare_exactly(&judge.inputs, settings, &result->frames)) {
        judge.pairing = pair_frames(&judge.inputs, settings);
        if (judge.pairing.want) {
            score_frames(arena, &judge, result);
            pass_verdict(&judge);
        }
        refuse_missing(arena, judge.pairing.missing);
    } else if (settings->diff) {
        warn(arena->log, SV_USAGE, "--diff has no effect, since %s cannot be read as pictures",
             settings->inputs.at[0]);
    }
    arena_free(scratch);
}
