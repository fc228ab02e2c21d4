#include "encode/quality.h"

#include "base/text.h"
#include "encode/encoder.h"

#include <math.h>

/* libvpx's default for VP8. It refuses a CRF below its least quantiser. */
enum { VP8_QMIN = 4 };

typedef struct {
    const char *mark;      /* part of the encoder's name */
    const char *mode;      /* a word list of KEY=VALUE */
    const char *keys;      /* those that take the number; none for an encoder with bit rates only */
    bool takes_quantisers; /* on the codec's own scale */
} Family;

static const Family families[] = {
    {"_nvenc", "rc=vbr|b=0", "cq", false},
    {"_qsv", "", "global_quality", false},
    {"_vaapi", "rc_mode=CQP", "global_quality", true},
    {"_amf", "rc=cqp", "qp_i|qp_p", true},
    {"_vulkan", "", "qp", true},
    {"_v4l2m2m", "", "", false},
    {"_omx", "", "", false},
    {"openh264", "", "", false},
};

typedef struct {
    enum AVCodecID id;
    int quantisers_a_step;
    CrfScale scale; /* to hardware, 0 means no choice */
} Standard;

/* The defaults are those of the software encoders. */
static const Standard standards[] = {
    {AV_CODEC_ID_H264, 1, {1, 51, "18"}}, {AV_CODEC_ID_HEVC, 1, {1, 51, "20"}},
    {AV_CODEC_ID_VP8, 2, {1, 63, "8"}},   {AV_CODEC_ID_VP9, 4, {1, 63, "24"}},
    {AV_CODEC_ID_AV1, 4, {1, 63, "24"}},
};

static const Standard *standard_of(const AVCodec *codec) {
    for (int i = 0; i < COUNT(standards); i++)
        if (standards[i].id == codec->id) return &standards[i];
    return NULL;
}

static const Family *family_of(const AVCodec *codec) {
    for (int i = 0; i < COUNT(families); i++)
        if (strstr(codec->name, families[i].mark) && standard_of(codec)) return &families[i];
    return NULL;
}

CrfScale crf_scale(const CodecRecipe *recipe, bool has_crf_option) {
    const AVCodec *codec = avcodec_find_encoder_by_name(recipe->encoder);
    if (family_of(codec)) return standard_of(codec)->scale;
    if (!has_crf_option) return (CrfScale){0};
    return (CrfScale){0, recipe->worst_crf ? recipe->worst_crf : 63, recipe->crf};
}

/* A fifth of a bit a pixel at the default, and half of that for every 6 steps, as in x264. */
static double bit_rate_for(const EncoderSetup *setup, double crf) {
    const double steps = crf - (double)strtol(standard_of(setup->codec)->scale.initial, NULL, 10);
    const double pixels = (double)setup->width * setup->height * ratio_value(setup->fps);
    return CLAMP(pixels / 5 * exp2(-steps / 6), 1e4, 1e9);
}

const char *crf_options(Arena *arena, const EncoderSetup *setup, const char *crf) {
    const Family *family = family_of(setup->codec);
    double number = 0;
    const bool is_number = parse_real(crf, &number);
    if (is_number && same(setup->codec->name, "libvpx") && number < VP8_QMIN)
        return text_format(arena, "crf=%s|qmin=0", crf);
    if (!family || !is_number) return text_format(arena, "crf=%s", crf);
    if (!*family->keys) return text_format(arena, "b=%.0f", bit_rate_for(setup, number));
    if (family->takes_quantisers) number *= standard_of(setup->codec)->quantisers_a_step;
    Builder options = {0};
    append(arena, &options, family->mode);
    const Strings keys = text_split(arena, family->keys, '|');
    EACH (key, keys) append_format(arena, &options, "|%s=%ld", *key, lround(number));
    return built(&options);
}

bool controls_rate(const EncoderSetup *setup, const char *key) {
    return word_in(key, "crf|b|qp|lossless") ||
           (family_of(setup->codec) && word_in(key, "cq|rc|rc_mode|global_quality|qp_i|qp_p"));
}

bool lacked_default_quality(const AVCodec *codec) {
    return family_of(codec) && !device_frames_config(codec);
}
