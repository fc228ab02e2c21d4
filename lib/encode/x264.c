#include "encode/x264.h"

#include "base/text.h"
#include "encode/libav.h"

#define TUNES "film|animation|grain|stillimage|psnr|ssim|fastdecode|zerolatency"
#define PROFILES "baseline|main|high|high10|high422|high444"

static int require_word(Arena *arena, const char *key, const char *word, const char *words) {
    const int index = word_index(word, words);
    if (index < 0)
        reject(arena, SV_USAGE, "x264 has no %s '%s'; it takes %s%s", key, word,
               words_in_prose(arena, words), did_you_mean(arena, word, words));
    return index;
}

static void check_tunes(Arena *arena, const char *tunes) {
    static const char separators[] = ",./-+";
    for (const char *at = tunes; *(at += strspn(at, separators));) {
        const char *tune = text_slice(arena, at, strcspn(at, separators));
        if (!same_caseless(tune, "touhou")) require_word(arena, "tune", tune, TUNES);
        at += strlen(tune);
    }
}

static const char *least_profile(const EncoderSetup *setup) {
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(setup->pixels);
    const bool is_grey = layout->nb_components < 3;
    const char *crf = setup_option(setup, "crf");
    double quality = 1;
    if (crf) parse_real(crf, &quality);
    const bool is_deep = layout->comp[0].depth > 8;
    const bool is_lossless = crf ? quality < 1 && !is_deep : same(setup_option(setup, "qp"), "0");
    if (is_lossless || (!is_grey && !layout->log2_chroma_w)) return "high444";
    if (!is_grey && !layout->log2_chroma_h) return "high422";
    return is_deep ? "high10" : is_grey ? "high" : "baseline";
}

void x264_check_options(Arena *arena, const EncoderSetup *setup) {
    if (!starts_with(setup->codec->name, "libx264")) return;
    const char *preset = setup_option(setup, "preset"), *tunes = setup_option(setup, "tune");
    const char *profile = setup_option(setup, "profile"), *least = least_profile(setup);
    if (preset && !(is_digit(preset[0]) && !preset[1]))
        require_word(arena, "preset", preset, X26X_PRESETS);
    if (tunes) check_tunes(arena, tunes);
    if (profile && require_word(arena, "profile", profile, PROFILES) < word_index(least, PROFILES))
        reject(arena, SV_USAGE, "x264's profile %s cannot hold %s at this quality; %s can", profile,
               av_get_pix_fmt_name(setup->pixels), least);
}
