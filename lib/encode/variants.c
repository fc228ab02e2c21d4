#include "encode/variants.h"

#include "base/text.h"
#include "encode/quality.h"

#include <math.h>

/* An animation's loss is counted in halvings of its file, roughly. */
enum { SOFT = 1, SOFTEST = 2 };
/* What is left at SOFTEST. Past that, an animation is better small than spoilt. */
enum { LEAST_WEBP_QUALITY = 40, FEWEST_LEVELS = 24, FEWEST_COLOURS = 24, MOST_TOLERANCE = 90 };
enum { SOFT_TOLERANCE = 20 };
#define DITHER_ENDS 0.5
/* More than this adds bytes and error, and hides hardly any more banding. */
#define MOST_DITHER 0.3
enum { LEAST_LONG_SIDE = 64, LEAST_FPS = 10 };

static bool is_format(const Variant *variant, const char *name) {
    return same(variant->setup.format->name, name);
}

static double number_in(const char *text, double otherwise) {
    double number;
    return text && parse_real(text, &number) ? number : otherwise;
}

/* From a word list of KEY=VALUE. */
static void add_options(Arena *arena, EncoderSetup *setup, const char *options) {
    const Strings list = text_split(arena, options, '|');
    EACH (option, list) {
        const char *equals = strchr(*option, '=');
        if (equals)
            PUSH(arena, setup->options,
                 (CodecOption){text_slice(arena, *option, (size_t)(equals - *option)), equals + 1});
    }
}

Variant plain_variant(const EncoderSetup *setup, int64_t frames, bool dither) {
    const int colours = setup->colours ? MIN(setup->colours, MOST_COLOURS) : MOST_COLOURS;
    return (Variant){.setup = *setup,
                     .stride = 1,
                     .frames = frames,
                     .palette = {.colours = colours,
                                 .is_refined = colours < MOST_COLOURS || setup->limit.bytes,
                                 .dither = dither ? FULL_DITHER : 0}};
}

/* ---- Video. Its loss is the CRF, or else the halvings from a bit a second ---- */

static double bits_a_second(const Variant *plain) {
    return 8 * (double)plain->setup.limit.bytes * ratio_value(plain->setup.fps) /
           (double)plain->frames;
}

int sound_share(const Variant *plain, double part) {
    /* Those of MPEG audio and AC-3, which take no others. */
    static const int kilobits[] = {192, 160, 128, 112, 96, 80, 64, 56, 48, 40, 32};
    int at = 0;
    while (at < COUNT(kilobits) - 1 && 1000 * kilobits[at] > part * bits_a_second(plain)) at++;
    return 1000 * kilobits[at];
}

double sound_part(const Variant *plain, int bit_rate) { return bit_rate / bits_a_second(plain); }

static LossScale video_scale(const Variant *plain) {
    const SizeLimit limit = plain->setup.limit;
    if (!limit.scale.worst) {
        const double least = -log2(limit.best != 0 ? limit.best : 1e9), most = -log2(1000);
        return (LossScale){least, CLAMP(-log2(bits_a_second(plain)), least, most), most, most, 0, 1,
                           0.01};
    }
    /* A CRF of 0 is lossless, which takes a profile that few players have. */
    const double least = limit.best != 0 ? limit.best : 1, most = limit.scale.worst;
    const double initial = limit.best != 0 ? limit.best : number_in(limit.scale.initial, most / 3);
    const bool is_x26x = starts_with(plain->setup.codec->name, "libx26");
    return (LossScale){least, initial, most, most, 0, most > 51 ? 12 : 6, is_x26x ? 0.1 : 1};
}

static void lose_in_video(Arena *arena, Variant *variant, double loss) {
    EncoderSetup *setup = &variant->setup;
    if (setup->limit.scale.worst) {
        add_options(arena, setup, crf_options(arena, setup, text_format(arena, "%.4g", loss)));
        variant->summary = text_format(arena, "CRF %.4g", loss);
    } else {
        add_options(arena, setup, text_format(arena, "b=%.0f", exp2(-loss)));
        variant->summary = text_format(arena, "%.0f kb/s", exp2(-loss) / 1000);
    }
}

/* ---- Animations ---- */

static double part_of(double value, double from, double to) {
    return CLAMP((value - from) / (to - from), 0, 1);
}

/* The dither fades first, since it is the costliest part of a GIF. Colours go last. */
static const char *lose_in_gif(Arena *arena, PaletteStyle *style, double loss) {
    style->dither = (int)lround(style->dither * MOST_DITHER * (1 - part_of(loss, 0, DITHER_ENDS)));
    const double past = part_of(loss, SOFT, SOFTEST);
    style->tolerance = (int)lround(SOFT_TOLERANCE * part_of(loss, DITHER_ENDS, SOFT) *
                                   pow((double)MOST_TOLERANCE / SOFT_TOLERANCE, past));
    const double colours = MOST_COLOURS * pow((double)FEWEST_COLOURS / MOST_COLOURS, past);
    style->colours = MIN(style->colours, (int)lround(colours));
    return style->tolerance ? text_format(arena, "%d colours, lossy by %.1f levels", style->colours,
                                          sqrt(style->tolerance / 3.0))
                            : text_format(arena, "%d colours, %d%% dither", style->colours,
                                          100 * style->dither / FULL_DITHER);
}

static bool is_lossless_webp(const Variant *variant) {
    return is_format(variant, "webp") &&
           number_in(setup_option(&variant->setup, "lossless"), 0) != 0;
}

/* WebP's file grows ever faster towards a quality of 100, so the loss counts down from above it. */
enum { WEBP_POLE = 105 };

static double webp_loss(double quality) {
    return SOFTEST + log2((WEBP_POLE - quality) / (WEBP_POLE - LEAST_WEBP_QUALITY));
}

static const char *lose_quality(Arena *arena, Variant *variant, double loss) {
    if (is_format(variant, "gif")) return lose_in_gif(arena, &variant->palette, loss);
    if (is_format(variant, "apng")) {
        const int levels = (int)lround(256 * pow(FEWEST_LEVELS / 256.0, loss / SOFTEST));
        variant->levels = levels < 256 ? levels : 0;
        return variant->levels ? text_format(arena, "%d levels a channel", levels) : "lossless";
    }
    if (is_lossless_webp(variant)) return "lossless";
    const double quality = WEBP_POLE - (WEBP_POLE - LEAST_WEBP_QUALITY) * exp2(loss - SOFTEST);
    add_options(arena, &variant->setup, text_format(arena, "quality=%.1f", quality));
    return text_format(arena, "quality %.0f", quality);
}

static LossScale animation_scale(const Variant *plain) {
    const double side = MAX(plain->setup.width, plain->setup.height);
    LossScale scale = {.soft = is_format(plain, "webp") ? SOFTEST : SOFT,
                       .softest = SOFTEST,
                       .shrinking = 2 * MAX(log2(side / LEAST_LONG_SIDE), 0),
                       .halving = 1,
                       .grain = 0.01};
    if (is_format(plain, "gif") && !plain->palette.dither) {
        scale.least = scale.initial = DITHER_ENDS;
    } else if (is_lossless_webp(plain)) {
        scale.least = scale.initial = SOFTEST;
    } else if (is_format(plain, "webp")) {
        const double quality = number_in(setup_option(&plain->setup, "quality"), 100);
        scale.initial = webp_loss(CLAMP(quality, LEAST_WEBP_QUALITY, 100));
        scale.least = webp_loss(100);
        scale.halving = 2;
    }
    return scale;
}

/* With a stride, the rate is such that the film keeps its length exactly. */
static void lose_in_animation(Arena *arena, Variant *variant, Terms terms, double loss) {
    EncoderSetup *setup = &variant->setup;
    const double scale = exp2(-MAX(loss - terms.softness, 0) / 2);
    const int64_t frames = (variant->frames + terms.stride - 1) / terms.stride;
    setup->width = MAX((int)lround(setup->width * scale), 1);
    setup->height = MAX((int)lround(setup->height * scale), 1);
    setup->fps = ratio_mul(setup->fps, ratio(frames, variant->frames));
    variant->frames = frames;
    variant->stride = terms.stride;
    variant->summary = text_format(arena, "%dx%d at %.4g fps, %s", setup->width, setup->height,
                                   ratio_value(setup->fps),
                                   lose_quality(arena, variant, MIN(loss, terms.softness)));
}

/* Time gives as much as each side does, and sooner from a rate that few would miss. */
int stride_for(const Variant *plain, double excess) {
    const double fps = ratio_value(plain->setup.fps);
    const double longest = MIN(fps / LEAST_FPS, (double)plain->frames / 2);
    return (int)CLAMP(cbrt(excess) * MAX(fps / 30, 1), 1, MAX(longest, 1));
}

LossScale loss_scale(const Variant *plain) {
    return format_is(plain->setup.format, FORMAT_VIDEO) ? video_scale(plain)
                                                        : animation_scale(plain);
}

Variant variant_with_loss(Arena *arena, const Variant *plain, Terms terms, double loss) {
    Variant variant = *plain;
    memset(&variant.setup.options, 0, sizeof variant.setup.options);
    EACH (option, plain->setup.options) PUSH(arena, variant.setup.options, *option);
    if (format_is(variant.setup.format, FORMAT_VIDEO))
        lose_in_video(arena, &variant, loss);
    else
        lose_in_animation(arena, &variant, terms, loss);
    return variant;
}
