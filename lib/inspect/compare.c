#include "inspect/compare.h"

#include "base/path.h"
#include "decode/media.h"
#include "output/claims.h"
#include "output/file.h"
#include "output/snapshot.h"

#include <inttypes.h>
#include <math.h>

enum { DEFAULT_MIN_PSNR = 45, DIFFERENCE_GAIN = 8 };

static double value_at(const Picture *picture, int y, int index) {
    const void *row = picture_row(picture, y);
    if (picture->type == PIXELS_U8) return ((const uint8_t *)row)[index] / (double)UINT8_MAX;
    if (picture->type == PIXELS_U16) return ((const uint16_t *)row)[index] / (double)UINT16_MAX;
    return ((const float *)row)[index];
}

/* A NaN or an infinity on one side only is as wrong as black for white. */
static double distance(double got, double want) {
    if (got == want || (isnan(got) && isnan(want))) return 0;
    return isfinite(got - want) ? fabs(got - want) : 1;
}

static bool are_identical(const Picture *got, const Picture *want) {
    return got->type == want->type &&
           memcmp(got->top, want->top, (size_t)got->stride * (size_t)got->height) == 0;
}

/* Alpha is a fourth channel unless both are opaque, when it would only flatter the score. */
static double psnr_of(const Picture *got, const Picture *want) {
    if (are_identical(got, want)) return INFINITY;
    double squares = 0;
    bool opaque = true;
    for (int y = 0; y < got->height; y++) {
        for (int i = 0; i < 4 * got->width; i++) {
            const double ours = value_at(got, y, i), theirs = value_at(want, y, i);
            const double error = distance(ours, theirs);
            squares += error * error;
            opaque &= i % 4 != 3 || (ours == 1 && theirs == 1);
        }
    }
    const double values = (opaque ? 3.0 : 4.0) * got->width * got->height;
    return squares > 0 ? 10 * log10(values / squares) : INFINITY;
}

/* Black where the two agree. A difference in alpha shows as grey. */
static void draw_difference(const Picture *got, const Picture *want, const Picture *difference) {
    for (int y = 0; y < got->height; y++) {
        uint8_t *row = picture_row(difference, y);
        for (int i = 0; i < 4 * got->width; i += 4) {
            double errors[4];
            for (int c = 0; c < 4; c++)
                errors[c] = distance(value_at(got, y, i + c), value_at(want, y, i + c));
            for (int c = 0; c < 3; c++)
                row[i + c] = (uint8_t)lround(UINT8_MAX *
                                             fmin(1, DIFFERENCE_GAIN * fmax(errors[c], errors[3])));
            row[i + 3] = UINT8_MAX;
        }
    }
}

static void release_reel(void *reel) { reel_close(reel); }

static Reel *open_reel(Arena *arena, const MediaInfo *info) {
    void **reel = arena_defer(arena, release_reel);
    *reel = reel_open(arena->log, info);
    if (!*reel) arena_escape(arena);
    return *reel;
}

static Picture new_difference(Arena *arena, const Inputs *inputs, const Settings *settings,
                              const MediaInfo *info) {
    const char *path = settings->diff;
    if (!same_caseless(path_extension(path), "png"))
        reject(arena, SV_USAGE, "--diff %s: the picture is a PNG, so end its name in .png", path);
    refuse_clash(arena, path, inputs);
    if (settings->no_clobber == SWITCH_ON && !file_check_absent(arena->log, path))
        arena_escape(arena);
    void **pixels = arena_defer(arena, free);
    *pixels = allocate(arena->log, (size_t)info->width * (size_t)info->height, 4);
    if (!*pixels) arena_escape(arena);
    return (Picture){info->width, info->height, PIXELS_U8, *pixels, 4 * (ptrdiff_t)info->width};
}

static void check_shapes(Arena *arena, const MediaInfo *got, const MediaInfo *want) {
    if (got->width != want->width || got->height != want->height)
        reject(arena, SV_DIFFERENT, "%s is %dx%d, but %s is %dx%d", got->name, got->width,
               got->height, want->name, want->width, want->height);
    if (got->frames != want->frames)
        reject(arena, SV_DIFFERENT, "%s has %" PRId64 " frame%s, but %s has %" PRId64, got->name,
               got->frames, got->frames == 1 ? "" : "s", want->name, want->frames);
}

void compare_media(Arena *arena, const Settings *settings, Comparison *result) {
    *result = (Comparison){0};
    if (settings->inputs.count != 2)
        reject(arena, SV_USAGE, "compare takes two files, the result and the reference, not %d",
               settings->inputs.count);
    Arena *scratch = arena_child(arena);
    Inputs inputs = {.arena = scratch, .threads = settings->threads};
    if (settings->confine) inputs_confine(&inputs, settings->confine);
    const MediaInfo *got =
        media_probe(&inputs, (InputPath){settings->inputs.at[0], true}, whole(1));
    const MediaInfo *want =
        media_probe(&inputs, (InputPath){settings->inputs.at[1], true}, whole(1));
    Reel *got_reel = open_reel(scratch, got), *want_reel = open_reel(scratch, want);
    const Picture difference =
        settings->diff ? new_difference(scratch, &inputs, settings, got) : (Picture){0};
    result->frames = got->frames;
    check_shapes(arena, got, want);

    for (int64_t frame = 0; frame < got->frames; frame++) {
        const Picture *ours = may_continue(arena->log) ? reel_next(got_reel) : NULL;
        const Picture *theirs = ours ? reel_next(want_reel) : NULL;
        if (!theirs) arena_escape(arena);
        const double psnr = psnr_of(ours, theirs);
        if (frame > 0 && psnr >= result->psnr) continue;
        result->psnr = psnr;
        result->worst_frame = frame;
        if (difference.top) draw_difference(ours, theirs, &difference);
    }
    result->is_scored = true;
    if (difference.top && !snapshot_write(arena->log, settings->diff, &difference))
        arena_escape(arena);

    const double least = settings->min_psnr >= 0 ? settings->min_psnr : DEFAULT_MIN_PSNR;
    if (result->psnr < least)
        reject(arena, SV_DIFFERENT,
               "%s differs from %s: frame %" PRId64 " scores %.2f dB, and --min-psnr is %g",
               got->name, want->name, result->worst_frame, result->psnr, least);
    arena_free(scratch);
}
