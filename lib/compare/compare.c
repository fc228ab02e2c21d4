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
} Comparer;

/* ---- Pictures of the worst frame ---- */

static const Picture *still_like(Comparer *comparer, Still which, const Picture *model) {
    Picture *still = &comparer->stills[which];
    if (still->top) return still;
    void **pixels = arena_defer(comparer->arena, free);
    *pixels = allocate(comparer->arena->log, (size_t)model->width * (size_t)model->height, 4);
    if (!*pixels) arena_escape(comparer->arena);
    *still =
        (Picture){model->width, model->height, PIXELS_U8, *pixels, 4 * (ptrdiff_t)model->width};
    return still;
}

static void keep_both(Comparer *comparer, const Picture *got, const Picture *want) {
    draw_as_bytes(got, still_like(comparer, STILL_GOT, got));
    draw_as_bytes(want, still_like(comparer, STILL_EXPECTED, want));
}

static void check_name(Comparer *comparer, const char *path) {
    refuse_clash(comparer->arena, path, &comparer->inputs);
    if (comparer->settings->no_clobber == SWITCH_ON &&
        !file_check_absent(comparer->arena->log, path))
        arena_escape(comparer->arena);
}

static void write_still(Comparer *comparer, Still which, const char *path) {
    if (!snapshot_write(comparer->arena->log, path, &comparer->stills[which]))
        arena_escape(comparer->arena);
}

static void write_stills(Comparer *comparer, Comparison *result) {
    if (!comparer->stills[STILL_GOT].top) return;
    for (int i = 0; i < STILL_COUNT && comparer->stills[i].top; i++) {
        const char *path = text_format(comparer->arena, "%s%s.png", comparer->settings->stills,
                                       word_at(comparer->arena, STILL_WORDS, i));
        check_name(comparer, path);
        write_still(comparer, (Still)i, path);
    }
    result->stills = comparer->stills[STILL_DIFFERENCE].top ? STILL_WORDS : "got|expected";
}

/* ---- Scoring ---- */

static void release_projector(void *projector) { projector_close(projector); }

static Projector *open_projector(Arena *arena, const MediaInfo *info) {
    void **projector = arena_defer(arena, release_projector);
    *projector = projector_open(arena->log, info);
    if (!*projector) arena_escape(arena);
    return *projector;
}

static const Picture *next_picture(Arena *arena, Projector *projector) {
    const Picture *picture = may_continue(arena->log) ? projector_next(projector) : NULL;
    if (!picture) arena_escape(arena);
    return picture;
}

/* How many dB the frame has to spare. */
static double margin(const Comparer *comparer, Score score) {
    return fmin(score.psnr - comparer->least, score.patch_psnr - comparer->least_patch);
}

static void note_frame(Comparer *comparer, Frame frame, const Picture *got, const Picture *want) {
    if (!frame.place || frame.score.patch_psnr < comparer->most_damaged.score.patch_psnr)
        comparer->most_damaged = frame;
    if (frame.place && margin(comparer, frame.score) >= margin(comparer, comparer->worst.score))
        return;
    comparer->worst = frame;
    const bool is_shown = comparer->settings->stills && margin(comparer, frame.score) < 0;
    if (is_shown) keep_both(comparer, got, want);
    if (is_shown || comparer->settings->diff)
        draw_difference(got, want, still_like(comparer, STILL_DIFFERENCE, got));
}

static void check_sizes(Comparer *comparer, Projector *got_projector, Projector *want_projector,
                        Comparison *result) {
    const MediaInfo *got = comparer->pairing.got, *want = comparer->pairing.want;
    if (got->width == want->width && got->height == want->height) return;
    if (comparer->settings->stills) {
        keep_both(comparer, next_picture(comparer->arena, got_projector),
                  next_picture(comparer->arena, want_projector));
        write_stills(comparer, result);
    }
    reject(comparer->arena, SV_DIFFERENT, "%s is %dx%d, but %s is %dx%d", got->name, got->width,
           got->height, want->name, want->width, want->height);
}

/* `arena` outlives the judge's, and so holds the result. */
static void score_frames(Arena *arena, Comparer *comparer, Comparison *result) {
    Arena *scratch = comparer->arena;
    const Pairing *pairing = &comparer->pairing;
    const char *diff = comparer->settings->diff;
    Projector *got_projector = open_projector(scratch, pairing->got);
    Projector *want_projector = open_projector(scratch, pairing->want);
    if (diff && !same_caseless(path_extension(diff), "png"))
        reject(arena, SV_USAGE, "--diff %s: the picture is a PNG, so end its name in .png", diff);
    if (diff) check_name(comparer, diff);
    result->frames = pairing->got->frames;
    check_sizes(comparer, got_projector, want_projector, result);
    check_pairing(scratch, pairing, comparer->settings);
    for (int64_t place = 0; place < pairing->got->frames; place++) {
        const Picture *got = next_picture(arena, got_projector),
                      *want = next_picture(arena, want_projector);
        const Frame frame = {place, score_pictures(scratch, got, want)};
        note_frame(comparer, frame, got, want);
        if (margin(comparer, frame.score) >= 0)
            frames_add(arena, &result->passed, paired_number(pairing, place));
    }
    result->is_scored = true;
    result->worst_frame = paired_number(pairing, comparer->worst.place);
    result->score = comparer->worst.score;
    if (diff) write_still(comparer, STILL_DIFFERENCE, diff);
    write_stills(comparer, result);
}

/* ---- The verdict ---- */

static const char *name_frame(const Comparer *comparer, Frame frame) {
    const Pairing *pairing = &comparer->pairing;
    return text_format(comparer->arena, "%s differs from %s: frame %" PRId64,
                       file_at(pairing->got, frame.place), file_at(pairing->want, frame.place),
                       paired_number(pairing, frame.place));
}

static const char *name_patch(const Comparer *comparer, Frame frame) {
    return text_format(comparer->arena,
                       "%s has a patch at %d,%d from the top left that scores %.2f dB",
                       name_frame(comparer, frame), frame.score.patch_x, frame.score.patch_y,
                       frame.score.patch_psnr);
}

static void pass_verdict(const Comparer *comparer) {
    const Frame worst = comparer->worst;
    if (worst.score.psnr < comparer->least)
        reject(comparer->arena, SV_DIFFERENT, "%s scores %.2f dB, and --min-psnr is %g",
               name_frame(comparer, worst), worst.score.psnr, comparer->least);
    if (worst.score.patch_psnr < comparer->least_patch)
        reject(comparer->arena, SV_DIFFERENT, "%s, and --min-patch-psnr is %g",
               name_patch(comparer, worst), comparer->least_patch);
    /* Whoever lowers --min-psnr below a speck's score expects such patches. */
    if (isinf(comparer->least_patch) && comparer->least >= TEST_MIN_PATCH_PSNR &&
        comparer->most_damaged.score.patch_psnr < TEST_MIN_PATCH_PSNR)
        warn(comparer->arena->log, SV_DIFFERENT, "%s; --min-patch-psnr %d would fail it",
             name_patch(comparer, comparer->most_damaged), TEST_MIN_PATCH_PSNR);
}

static void refuse_missing(Arena *arena, Strings missing) {
    if (missing.count == 1) reject(arena, SV_INPUT, "the reference %s is missing", missing.at[0]);
    if (missing.count)
        reject(arena, SV_INPUT, "the references %s and %d more are missing", missing.at[0],
               missing.count - 1);
}

static void choose_limits(Comparer *comparer) {
    const Settings *settings = comparer->settings;
    comparer->least = settings->test_case ? TEST_MIN_PSNR : DEFAULT_MIN_PSNR;
    comparer->least_patch = settings->test_case ? TEST_MIN_PATCH_PSNR : -INFINITY;
    if (settings->min_psnr >= 0) comparer->least = settings->min_psnr;
    if (settings->min_patch_psnr >= 0) comparer->least_patch = settings->min_patch_psnr;
}

void compare_media(Arena *arena, const Settings *settings, Comparison *result) {
    *result = (Comparison){0};
    if (settings->inputs.count != 2)
        reject(arena, SV_USAGE, "compare takes two files, the result and the reference, not %d",
               settings->inputs.count);
    Arena *scratch = arena_child(arena);
    Comparer comparer = {scratch, settings,
                         .inputs = {.arena = scratch, .threads = settings->threads}};
    choose_limits(&comparer);
    if (settings->confine) inputs_confine(&comparer.inputs, settings->confine);
    if (!compare_exactly(&comparer.inputs, settings, &result->frames)) {
        comparer.pairing = pair_frames(&comparer.inputs, settings);
        if (comparer.pairing.want) {
            score_frames(arena, &comparer, result);
            pass_verdict(&comparer);
        }
        refuse_missing(arena, comparer.pairing.missing);
    } else if (settings->diff) {
        warn(arena->log, SV_USAGE, "--diff has no effect, since %s cannot be read as pictures",
             settings->inputs.at[0]);
    }
    arena_free(scratch);
}
