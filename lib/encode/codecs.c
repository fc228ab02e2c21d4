#include "encode/codecs.h"

#include "base/text.h"
#include "encode/from_rgba.h"
#include "encode/libav.h"
#include "encode/quality.h"
#include "encode/requests.h"
#include "encode/x264.h"

#include <inttypes.h>
#include <libavutil/opt.h>

enum { HDR_DEPTH = 10 };

struct CodecChooser {
    Arena *arena;
    const Settings *settings;
    bool alpha;
    Requests requests;
    unsigned traits; /* of the formats so far */
    bool took_transfer, took_colours;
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
    requests_add(arena, &chooser->requests, "max-size", settings->max_sizes);
    requests_add(arena, &chooser->requests, "preset", settings->presets);
    requests_add(arena, &chooser->requests, "codec-option", settings->codec_options);
    return chooser;
}

static void offer(CodecChooser *chooser, const char *option, Taker *take) {
    requests_offer(chooser->requests, option, chooser->setup->format, take, chooser);
}

/* ---- The codec ---- */

/* Rejects one of our names for which this FFmpeg has no encoder. */
static void check_built_in(Arena *arena, const Format *format, const char *name) {
    const char *encoders = recipe_encoders(arena, name), *others = recipes_for(arena, format);
    if (*encoders)
        reject(arena, SV_USAGE,
               "this FFmpeg was built without %s, so it cannot encode %s; install one that has it, "
               "or %s%s",
               words_in_prose(arena, encoders), name,
               *others ? "give a --codec of " : "write another format",
               *others ? words_in_prose(arena, others) : "");
}

static const char *take_codec(void *context, const char *name) {
    CodecChooser *chooser = context;
    Arena *arena = chooser->arena;
    const Format *format = chooser->setup->format;
    CodecRecipe recipe;
    if (!recipe_find(name, &recipe)) {
        check_built_in(arena, format, name);
        const char *choices = recipes_for(arena, format);
        reject(arena, SV_USAGE, "--codec: this FFmpeg has no video encoder '%s'; %s takes %s%s",
               name, format->name, words_in_prose(arena, choices),
               did_you_mean(arena, name, choices));
    }
    if (!format_holds(format, avcodec_find_encoder_by_name(recipe.encoder)->id))
        return text_format(arena, "%s cannot hold %s; it takes %s", format->name, name,
                           words_in_prose(arena, recipes_for(arena, format)));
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
    /* Few players take H.264 at 10 bits. */
    if (!chooser->recipe.name && is_hdr(chooser->setup->transfer) && same(name, "h264"))
        name = "hevc";
    if (!chooser->recipe.name && alpha && same(format->name, "mov")) name = "prores";
    if (!chooser->recipe.name && alpha && same(format->name, "mkv")) name = "ffv1";
    if (alpha && same(name, "prores"))
        name = "prores4444";
    else if (chooser->recipe.name)
        return;
    if (!recipe_find(name, &chooser->recipe)) check_built_in(arena, format, name);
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
        chooser->setup->is_unusual = true;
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
    const int depth =
        MAX(chooser->settings->depth, is_hdr(chooser->setup->transfer) ? HDR_DEPTH : 0);
    const char *best = NULL, *coloured = NULL;
    EACH (choice, choices) {
        if (describe(*choice)->nb_components < 3) continue;
        if (!coloured) coloured = *choice;
        if (has_alpha(*choice) != chooser->alpha) continue;
        if (depth_of(*choice) >= depth) return *choice;
        if (!best || depth_of(*choice) > depth_of(best)) best = *choice;
    }
    if (!coloured)
        reject(chooser->arena, SV_USAGE, "%s would lose the colours; for grey, add --pix-fmt %s",
               chooser->recipe.name, choices.at[0]);
    return best ? best : coloured;
}

/* Linear light needs floats, and HDR needs tags. */
static void choose_transfer(CodecChooser *chooser) {
    const Transfer asked = chooser->settings->transfer;
    const Format *format = chooser->setup->format;
    const bool takes = asked == TRANSFER_LINEAR ? same(format->name, "exr")
                                                : !is_hdr(asked) || format_is(format, FORMAT_VIDEO);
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
    if (chooser->alpha && !has_alpha(chooser->pixels)) {
        settings_blame(chooser->arena->log, chooser->settings, "alpha");
        reject(chooser->arena, SV_USAGE,
               "--alpha: %s (%s, %s) has no transparency; " ALPHA_FORMATS " do, the videos with "
               "prores4444, vp9 or ffv1",
               shown_name(setup->name), chooser->recipe.name, chooser->pixels);
    }

    if (is_hdr(setup->transfer) &&
        (depth_of(chooser->pixels) < HDR_DEPTH || chooser->settings->depth == 8))
        reject(chooser->arena, SV_USAGE,
               "HDR needs %d bits, and %s (%s) would have 8; hevc, av1, vp9 and prores have 10, "
               "and with --alpha prores4444 and ffv1 do",
               HDR_DEPTH, shown_name(setup->name), chooser->recipe.name);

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

static const char *take_option(CodecChooser *chooser, const char *text) {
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

/* From a word list of KEY=VALUE. */
static void set_options(CodecChooser *chooser, const char *options) {
    const Strings list = text_split(chooser->arena, options, '|');
    EACH (option, list)
        if (**option) take_option(chooser, *option);
}

static const char *take_user_option(void *context, const char *text) {
    CodecChooser *chooser = context;
    const Format *format = chooser->setup->format;
    const char *key = text_slice(chooser->arena, text, strcspn(text, "="));
    if (!format_is(format, FORMAT_VIDEO) &&
        word_in(key, "colorspace|color_range|color_primaries|color_trc|chroma_sample_location"))
        return text_format(chooser->arena, "the colour tags of %s are fixed", format->name);
    if (chooser->setup->limit.bytes && format_is(format, FORMAT_VIDEO) &&
        controls_rate(chooser->setup, key))
        reject(chooser->arena, SV_USAGE,
               "--codec-option %s sets the rate, which --max-size chooses; cap it with --crf or "
               "--bitrate",
               key);
    const char *refusal = take_option(chooser, text);
    chooser->setup->is_unusual |= !refusal;
    return refusal;
}

static const char *take_crf(void *context, const char *text) {
    CodecChooser *chooser = context;
    const CodecRecipe *recipe = &chooser->recipe;
    const CrfScale scale = crf_scale(recipe, has_option(chooser, "crf"));
    if (!scale.worst)
        return text_format(chooser->arena, "%s has no CRF; h264, hevc, vp9 and av1 do",
                           recipe->name);
    double crf;
    if (!parse_real(text, &crf) || crf < scale.best || crf > scale.worst)
        reject(chooser->arena, SV_USAGE, "--crf: %s takes a number from %d to %d, not '%s'",
               recipe->name, scale.best, scale.worst, text);
    chooser->crf = text;
    return NULL;
}

static bool has_bit_rate(const CodecChooser *chooser) {
    const enum AVCodecID id = chooser->trial->codec_id;
    return format_is(chooser->setup->format, FORMAT_VIDEO) && id != AV_CODEC_ID_PRORES &&
           avcodec_descriptor_get(id)->props & AV_CODEC_PROP_LOSSY;
}

static const char *take_bitrate(void *context, const char *text) {
    CodecChooser *chooser = context;
    int64_t bits;
    if (!parse_bitrate(text, &bits) || bits < 1000)
        reject(chooser->arena, SV_USAGE,
               "--bitrate: write '%s' as bits a second, such as 800k or 8M", text);
    if (!has_bit_rate(chooser))
        return text_format(chooser->arena, "%s has no bit rate to set; h264, hevc, vp9 and av1 do",
                           chooser->recipe.name);
    chooser->bitrate = text_format(chooser->arena, "%" PRId64, bits);
    return NULL;
}

static const char *take_max_size(void *context, const char *text) {
    CodecChooser *chooser = context;
    SizeLimit limit = {0};
    if (!parse_bytes(text, &limit.bytes))
        reject(chooser->arena, SV_USAGE, "--max-size: write '%s' as bytes, such as 8M or 500k",
               text);
    if (!has_bit_rate(chooser) && !format_is(chooser->setup->format, FORMAT_REPEATS))
        return text_format(
            chooser->arena,
            "%s cannot be fitted to a size; gif, webp, apng, h264, hevc, vp9 and av1 can",
            chooser->recipe.name);
    if (!chooser->bitrate) limit.scale = crf_scale(&chooser->recipe, has_option(chooser, "crf"));
    if (chooser->bitrate || chooser->crf)
        parse_real(chooser->bitrate ? chooser->bitrate : chooser->crf, &limit.best);
    chooser->setup->limit = limit;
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
        return text_format(arena, "%s has no presets; libx264, hevc, vp9 and av1 do",
                           recipe->encoder);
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
    if (chooser->crf)
        set_options(chooser, crf_options(chooser->arena, chooser->setup, chooser->crf));
    offer(chooser, "max-size", take_max_size);
}

/* It would override, or clash with, a rate control that was chosen by any other means. */
static void add_default_crf(CodecChooser *chooser) {
    EACH (option, chooser->setup->options)
        if (controls_rate(chooser->setup, option->key)) return;
    const char *crf = crf_scale(&chooser->recipe, has_option(chooser, "crf")).initial;
    if (!crf) return;
    const bool in_parts = chooser->settings->shards || chooser->settings->resume == SWITCH_ON;
    if (in_parts && lacked_default_quality(chooser->setup->codec))
        advise(chooser->arena->log,
               "with --shard or --resume, %s keeps its own default quality, which may be low, so "
               "that its parts match those of release 1.0.0; for new work, give --crf %s",
               chooser->recipe.name, crf);
    else
        set_options(chooser, crf_options(chooser->arena, chooser->setup, crf));
}

/* In FFmpeg 5.1, VC-2's usual wavelet smears a plane that is 32 samples a side or less. */
static void suit_wavelet(CodecChooser *chooser) {
    const EncoderSetup *setup = chooser->setup;
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(setup->pixels);
    if (same(setup->codec->name, "vc2") &&
        MIN(setup->width >> layout->log2_chroma_w, setup->height >> layout->log2_chroma_h) <= 32)
        set_option(chooser, "wavelet_type", "haar");
}

static void free_trial(void *trial) { avcodec_free_context(&(AVCodecContext *){trial}); }

void codecs_choose(CodecChooser *chooser, EncoderSetup *setup) {
    Arena *arena = chooser->arena;
    const Settings *settings = chooser->settings;
    chooser->setup = setup;
    choose_transfer(chooser);
    choose_codec(chooser);
    setup->codec = avcodec_find_encoder_by_name(chooser->recipe.encoder);
    setup->is_unusual = !word_in(chooser->recipe.name, setup->format->codecs) ||
                        (chooser->alpha && same(setup->format->name, "mp4"));
    setup->alpha = chooser->alpha;
    setup->plays = settings->plays;
    setup->colours = settings->colors;
    chooser->took_colours |= same(setup->format->name, "gif");
    chooser->traits |= setup->format->traits;
    choose_pixels(chooser);
    setup->tags = usual_tags(setup);

    void **slot = arena_defer(arena, free_trial);
    *slot = chooser->trial = avcodec_alloc_context3(setup->codec);
    if (!chooser->trial) reject(arena, SV_DEVICE, "out of memory");
    set_options(chooser, chooser->recipe.options);
    if (chooser->alpha && chooser->recipe.alpha_options)
        set_options(chooser, chooser->recipe.alpha_options);
    if (same(setup->format->name, "exr") && settings->depth && settings->depth < 32)
        set_option(chooser, "format", "half");
    suit_wavelet(chooser);
    choose_rate_control(chooser);
    offer(chooser, "preset", take_preset);
    if (settings->draft == SWITCH_ON) set_options(chooser, recipe_fastest(&chooser->recipe));
    offer(chooser, "codec-option", take_user_option);
    add_default_crf(chooser);
    x264_check_options(arena, setup);
}

void codecs_end(const CodecChooser *chooser) {
    Arena *arena = chooser->arena;
    requests_check(arena, chooser->requests);
    if (chooser->settings->transfer == TRANSFER_LINEAR && !chooser->took_transfer)
        reject(arena, SV_USAGE, "--transfer linear is for exr, and no output is one");
    if (is_hdr(chooser->settings->transfer) && !chooser->took_transfer)
        reject(arena, SV_USAGE, "--transfer pq and hlg are for %s, and no output is one",
               words_in_prose(arena, format_names(arena, FORMAT_VIDEO)));
    if (chooser->settings->colors && !chooser->took_colours)
        reject(arena, SV_USAGE, "--colors is for gif, and no output is one");
    if (chooser->settings->plays && !(chooser->traits & FORMAT_REPEATS))
        reject(arena, SV_USAGE, "--plays is for %s, and no output is one",
               words_in_prose(arena, format_names(arena, FORMAT_REPEATS)));
}
