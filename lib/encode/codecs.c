#include "encode/codecs.h"

#include "base/text.h"
#include "encode/from_rgba.h"
#include "encode/libav.h"
#include "encode/recipes.h"
#include "encode/requests.h"

#include <inttypes.h>
#include <libavutil/opt.h>

struct CodecChooser {
    Arena *arena;
    const Settings *settings;
    bool alpha;
    Requests requests;
    unsigned traits; /* of the formats so far */
    bool took_transfer;
    /* The output being planned */
    EncoderSetup *setup;
    CodecRecipe recipe;
    AVCodecContext *trial; /* on which options are tried out */
    const char *pixels, *crf, *bitrate;
};

CodecChooser *codecs_begin(Arena *arena, const Settings *settings, bool alpha) {
    CodecChooser *chooser = NEW(arena, CodecChooser);
    *chooser = (CodecChooser){.arena = arena, .settings = settings, .alpha = alpha};
    requests_add(arena, &chooser->requests, "codec", settings->codecs);
    requests_add(arena, &chooser->requests, "pix-fmt", settings->pix_fmts);
    requests_add(arena, &chooser->requests, "crf", settings->crfs);
    requests_add(arena, &chooser->requests, "bitrate", settings->bitrates);
    requests_add(arena, &chooser->requests, "preset", settings->presets);
    requests_add(arena, &chooser->requests, "codec-option", settings->codec_options);
    return chooser;
}

static void offer(CodecChooser *chooser, const char *option, Taker *take) {
    requests_offer(chooser->requests, option, chooser->setup->format, take, chooser);
}

/* ---- The codec ---- */

static const char *take_codec(void *context, const char *name) {
    CodecChooser *chooser = context;
    Arena *arena = chooser->arena;
    const Format *format = chooser->setup->format;
    const char *choices = recipes_for(arena, format);
    CodecRecipe recipe;
    if (!recipe_find(name, &recipe))
        reject(arena, SV_USAGE, "--codec: this FFmpeg has no video encoder '%s'; %s takes %s%s",
               name, format->name, words_in_prose(arena, choices),
               did_you_mean(arena, name, choices));
    if (!format_holds(format, avcodec_find_encoder_by_name(recipe.encoder)->id))
        return text_format(arena, "%s cannot hold %s; it takes %s", format->name, name,
                           words_in_prose(arena, choices));
    chooser->recipe = recipe;
    return NULL;
}

static void choose_codec(CodecChooser *chooser) {
    Arena *arena = chooser->arena;
    const Format *format = chooser->setup->format;
    const bool alpha = chooser->alpha;
    chooser->recipe.name = NULL;
    if (format_is(format, FORMAT_VIDEO)) offer(chooser, "codec", take_codec);

    const char *name =
        chooser->recipe.name ? chooser->recipe.name : word_at(arena, format->codecs, 0);
    if (!chooser->recipe.name && alpha && same(format->name, "mov")) name = "prores";
    if (!chooser->recipe.name && alpha && same(format->name, "mkv")) name = "ffv1";
    if (alpha && same(name, "prores"))
        name = "prores4444";
    else if (chooser->recipe.name)
        return;
    if (!recipe_find(name, &chooser->recipe))
        reject(arena, SV_USAGE, "this FFmpeg has no %s encoder; choose another format or --codec",
               name);
}

/* ---- Pixels ---- */

static const AVPixFmtDescriptor *describe(const char *pixels) {
    return av_pix_fmt_desc_get(av_get_pix_fmt(pixels));
}

static bool has_alpha(const char *pixels) {
    return describe(pixels)->flags & AV_PIX_FMT_FLAG_ALPHA;
}
static int depth_of(const char *pixels) { return describe(pixels)->comp[0].depth; }

static const char *take_pixels(void *context, const char *name) {
    CodecChooser *chooser = context;
    Arena *arena = chooser->arena;
    const Strings choices = recipe_pixel_formats(arena, &chooser->recipe);
    /* FFmpeg adds the byte order to a name such as yuv420p10. */
    const char *full_name = av_get_pix_fmt_name(av_get_pix_fmt(name));
    EACH (choice, choices) {
        if (!same_caseless(*choice, name) && !same(*choice, full_name)) continue;
        chooser->pixels = *choice;
        return NULL;
    }
    return text_format(arena, "%s takes %s", chooser->recipe.name,
                       words_in_prose(arena, text_join(arena, choices, "|")));
}

/* The first that has alpha as wanted and is deep enough, or else the deepest. */
static const char *best_pixels(const CodecChooser *chooser) {
    const Strings choices = recipe_pixel_formats(chooser->arena, &chooser->recipe);
    if (!choices.count)
        reject(chooser->arena, SV_USAGE, "%s takes no pixel format that shadervid writes; try %s",
               chooser->recipe.name,
               words_in_prose(chooser->arena, recipes_for(chooser->arena, chooser->setup->format)));
    const char *best = NULL;
    EACH (choice, choices) {
        if (has_alpha(*choice) != chooser->alpha) continue;
        if (describe(*choice)->nb_components < 3) continue;
        if (depth_of(*choice) >= chooser->settings->depth) return *choice;
        if (!best || depth_of(*choice) > depth_of(best)) best = *choice;
    }
    return best ? best : choices.at[0];
}

/* Linear light needs floats. */
static void choose_transfer(CodecChooser *chooser) {
    const Transfer asked = chooser->settings->transfer;
    const bool takes = asked != TRANSFER_LINEAR || same(chooser->setup->format->name, "exr");
    chooser->setup->transfer = takes ? asked : TRANSFER_SRGB;
    chooser->took_transfer |= takes;
}

static void choose_pixels(CodecChooser *chooser) {
    EncoderSetup *setup = chooser->setup;
    const bool is_gif = same(setup->format->name, "gif");
    chooser->pixels = is_gif ? "pal8" : NULL;
    /* The WebP encoder reads any YUV as BT.601, so it is always given RGB. */
    if (same(setup->format->name, "webp")) chooser->pixels = "bgra";
    if (!chooser->pixels) offer(chooser, "pix-fmt", take_pixels);
    if (!chooser->pixels) chooser->pixels = best_pixels(chooser);
    if (chooser->alpha && !has_alpha(chooser->pixels))
        reject(chooser->arena, SV_USAGE,
               "--alpha: %s (%s, %s) has no transparency; " ALPHA_FORMATS " do, the videos with "
               "prores4444, vp9 or ffv1",
               shown_name(setup->name), chooser->recipe.name, chooser->pixels);

    const AVPixFmtDescriptor *layout = describe(chooser->pixels);
    setup->pixels = av_get_pix_fmt(chooser->pixels);
    if (is_gif) setup->dither = false; /* it is dithered to its palette instead */
    const bool pads = !chooser->recipe.takes_odd_sizes;
    const int width = setup->width, height = setup->height;
    if (pads && layout->log2_chroma_w) setup->width += width % 2;
    if (pads && layout->log2_chroma_h) setup->height += height % 2;
    if (setup->width != width || setup->height != height)
        warn(chooser->arena->log, SV_USAGE,
             "%s needs an even size, so %s is padded from %dx%d to %dx%d by repeating the edge",
             chooser->recipe.name, shown_name(setup->name), width, height, setup->width,
             setup->height);
}

/* ---- The encoder's options ---- */

static bool has_option(const CodecChooser *chooser, const char *key) {
    return av_opt_find(chooser->trial, key, NULL, AV_OPT_FLAG_ENCODING_PARAM,
                       AV_OPT_SEARCH_CHILDREN);
}

static void set_option(CodecChooser *chooser, const char *key, const char *value) {
    const int code = av_opt_set(chooser->trial, key, value, AV_OPT_SEARCH_CHILDREN);
    if (code == AVERROR(ENOMEM)) reject(chooser->arena, SV_DEVICE, "out of memory");
    if (code < 0)
        reject(chooser->arena, SV_USAGE,
               "%s does not take '%s' for %s; `ffmpeg -h encoder=%s` lists what it does take",
               chooser->recipe.name, value, key, chooser->recipe.encoder);
    PUSH(chooser->arena, chooser->setup->options, (CodecOption){key, value});
}

static const char *own_option_names(const CodecChooser *chooser) {
    Strings names = {0};
    const AVClass *class = chooser->trial->codec->priv_class;
    for (const AVOption *option = NULL; class && (option = av_opt_next(&class, option));)
        if (option->type != AV_OPT_TYPE_CONST) PUSH(chooser->arena, names, option->name);
    return text_join(chooser->arena, names, "|");
}

static const char *take_option(void *context, const char *text) {
    CodecChooser *chooser = context;
    Arena *arena = chooser->arena;
    const char *equals = strchr(text, '=');
    if (!equals) reject(arena, SV_USAGE, "--codec-option: write '%s' as KEY=VALUE", text);
    const char *key = text_slice(arena, text, (size_t)(equals - text));
    if (has_option(chooser, key)) {
        set_option(chooser, key, equals + 1);
        return NULL;
    }
    const char *names = own_option_names(chooser);
    return text_format(arena, "%s has no option '%s'; beside FFmpeg's general ones it has %s%s",
                       chooser->recipe.encoder, key, *names ? words_in_prose(arena, names) : "none",
                       did_you_mean(arena, key, names));
}

static const char *take_crf(void *context, const char *text) {
    CodecChooser *chooser = context;
    const CodecRecipe *recipe = &chooser->recipe;
    if (!has_option(chooser, "crf"))
        return text_format(chooser->arena, "%s has no CRF; h264, hevc, vp9 and av1 do",
                           recipe->name);
    const int worst = recipe->worst_crf ? recipe->worst_crf : 63;
    double crf;
    if (!parse_real(text, &crf) || crf < 0 || crf > worst)
        reject(chooser->arena, SV_USAGE, "--crf: %s takes a number from 0 to %d, not '%s'",
               recipe->name, worst, text);
    chooser->crf = text;
    return NULL;
}

static const char *take_bitrate(void *context, const char *text) {
    CodecChooser *chooser = context;
    int64_t bits;
    if (!parse_bitrate(text, &bits) || bits < 1000)
        reject(chooser->arena, SV_USAGE,
               "--bitrate: write '%s' as bits a second, such as 800k or 8M", text);
    const enum AVCodecID id = chooser->trial->codec_id;
    if (!format_is(chooser->setup->format, FORMAT_VIDEO) || id == AV_CODEC_ID_PRORES ||
        !(avcodec_descriptor_get(id)->props & AV_CODEC_PROP_LOSSY))
        return text_format(chooser->arena, "%s has no bit rate to set; h264, hevc, vp9 and av1 do",
                           chooser->recipe.name);
    chooser->bitrate = text_format(chooser->arena, "%" PRId64, bits);
    return NULL;
}

static const char *take_preset(void *context, const char *name) {
    CodecChooser *chooser = context;
    Arena *arena = chooser->arena;
    const CodecRecipe *recipe = &chooser->recipe;
    int64_t speed;
    if (recipe->presets) {
        const int index = word_index(name, recipe->presets);
        if (index < 0)
            return text_format(arena, "%s takes %s", recipe->name,
                               words_in_prose(arena, recipe->presets));
        set_option(chooser, "preset", word_at(arena, recipe->presets, index));
    } else if (has_option(chooser, "cpu-used")) {
        if (!parse_integer(name, &speed))
            return text_format(arena, "%s takes a number from 0 (slowest) to 8", recipe->name);
        set_option(chooser, "cpu-used", name);
    } else if (format_is(chooser->setup->format, FORMAT_VIDEO) && has_option(chooser, "preset")) {
        set_option(chooser, "preset", name);
    } else {
        return text_format(arena, "%s has no presets; h264, hevc, vp9 and av1 do", recipe->name);
    }
    return NULL;
}

static void choose_rate_control(CodecChooser *chooser) {
    chooser->crf = chooser->bitrate = NULL;
    offer(chooser, "crf", take_crf);
    offer(chooser, "bitrate", take_bitrate);
    if (chooser->crf && chooser->bitrate)
        reject(chooser->arena, SV_USAGE, "--crf and --bitrate both apply to %s; give one of them",
               shown_name(chooser->setup->name));
    if (chooser->bitrate) set_option(chooser, "b", chooser->bitrate);
    if (chooser->crf) set_option(chooser, "crf", chooser->crf);
}

/* It would override, or clash with, a rate control that was chosen by any other means. */
static void add_default_crf(CodecChooser *chooser) {
    EACH (option, chooser->setup->options)
        if (word_in(option->key, "crf|b|qp|lossless")) return;
    if (chooser->recipe.crf)
        take_option(chooser, text_format(chooser->arena, "crf=%s", chooser->recipe.crf));
}

static void free_trial(void *trial) { avcodec_free_context(&(AVCodecContext *){trial}); }

void codecs_choose(CodecChooser *chooser, EncoderSetup *setup) {
    Arena *arena = chooser->arena;
    const Settings *settings = chooser->settings;
    chooser->setup = setup;
    choose_codec(chooser);
    setup->codec = avcodec_find_encoder_by_name(chooser->recipe.encoder);
    setup->alpha = chooser->alpha;
    setup->plays = settings->plays;
    chooser->traits |= setup->format->traits;
    choose_transfer(chooser);
    choose_pixels(chooser);
    setup->tags = usual_tags(setup);

    void **slot = arena_defer(arena, free_trial);
    *slot = chooser->trial = avcodec_alloc_context3(setup->codec);
    if (!chooser->trial) reject(arena, SV_DEVICE, "out of memory");
    const Strings defaults = text_split(arena, chooser->recipe.options, '|');
    EACH (option, defaults)
        if (**option) take_option(chooser, *option);
    if (same(setup->format->name, "exr") && settings->depth && settings->depth < 32)
        set_option(chooser, "format", "half");
    choose_rate_control(chooser);
    offer(chooser, "preset", take_preset);
    offer(chooser, "codec-option", take_option);
    add_default_crf(chooser);
}

void codecs_end(const CodecChooser *chooser) {
    Arena *arena = chooser->arena;
    requests_check(arena, chooser->requests);
    if (chooser->settings->transfer == TRANSFER_LINEAR && !chooser->took_transfer)
        reject(arena, SV_USAGE, "--transfer linear is for exr, and no output is one");
    if (chooser->settings->plays && !(chooser->traits & FORMAT_REPEATS))
        reject(arena, SV_USAGE, "--plays is for %s, and no output is one",
               words_in_prose(arena, format_names(arena, FORMAT_REPEATS)));
}
