#include "encode/recipes.h"

#include "base/text.h"
#include "decode/versions.h"
#include "encode/encoder.h"
#include "encode/from_rgba.h"
#include "encode/x264.h"

#define YUV420 "yuv420p|yuv420p10le"

/* Of the rows with one name, the first that this FFmpeg has is used. */
static const CodecRecipe recipes[] = {
    {"h264", "libx264", YUV420, "preset=fast", "18", X26X_PRESETS, 51, false, NULL},
    {"h264", "libopenh264", YUV420, "b=12M", NULL, NULL, 0, false, NULL},
    {"hevc", "libx265", YUV420, "preset=fast", "20", X26X_PRESETS, 51, false, NULL},
    {"vp9", "libvpx-vp9", YUV420 "|yuva420p", "cpu-used=4|row-mt=1", "24", NULL, 63, true, NULL},
    {"vp8", "libvpx", "yuv420p|yuva420p", "cpu-used=4|auto-alt-ref=0|b=20M|crf=8", NULL, NULL, 63,
     true, NULL},
    /* SVT-AV1 is second because it prints to stderr and refuses small pictures. */
    {"av1", "libaom-av1", YUV420, "cpu-used=6|row-mt=1", "24", NULL, 63, true, NULL},
    {"av1", "libsvtav1", YUV420, "preset=8", "24", NULL, 63, false, NULL},
    {"av1", "librav1e", YUV420, "speed=8", NULL, NULL, 0, true, NULL},
    /* The encoder picks the profile, 422 HQ or 4444, from the pixel format. */
    {"prores", "prores_ks", "yuv422p10le", "vendor=apl0", NULL, NULL, 0, true, NULL},
    {"prores4444", "prores_ks", "yuv444p10le|yuva444p10le", "vendor=apl0", NULL, NULL, 0, true,
     NULL},
    {"ffv1", "ffv1", "bgr0|bgra|gbrp10le|gbrap10le|gbrp16le|gbrap16le", "g=1", NULL, NULL, 0, true,
     NULL},
    {"hap", "hap", "rgba", "", NULL, NULL, 0, false, "format=hap_alpha"},
    {"gif", "gif", "", "", NULL, NULL, 0, true, NULL},
    {"webp", "libwebp_anim", "bgra", "quality=90", NULL, NULL, 0, true, NULL},
    {"apng", "apng", "rgb24|rgba|rgb48be|rgba64be", "pred=up", NULL, NULL, 0, true, NULL},
    /* The quality is FFmpeg's -q:v 2, in its internal units. */
    {"jpeg", "mjpeg", "yuvj444p", "flags=+qscale|global_quality=236", NULL, NULL, 0, true, NULL},
    {"exr", "exr", "gbrpf32le|gbrapf32le", "compression=zip16", NULL, NULL, 0, true, NULL},
    {"y4m", "wrapped_avframe",
     YUV420 "|yuv420p16le|yuv422p|yuv422p10le|yuv444p|yuv444p10le|yuv444p16le|gray", "", NULL, NULL,
     0, true, NULL},
};

static const char *our_name(const char *name) {
    if (word_index(name, "h265|x265") >= 0) return "hevc";
    return word_index(name, "avc|x264") >= 0 ? "h264" : name;
}

static CodecRecipe plain_recipe(const AVCodec *codec) {
    return (CodecRecipe){.name = codec->name,
                         .encoder = codec->name,
                         .pixels = "yuv420p|nv12|yuv420p10le|p010le",
                         .options = ""};
}

/* FFmpeg lists a hardware encoder whether or not the machine has the hardware. */
static bool works_here(const AVCodec *codec) {
    enum { SIDE = 256 };
    EncoderSetup setup = {.name = "",
                          .format = format_named("mkv"),
                          .width = SIDE,
                          .height = SIDE,
                          .fps = whole(30),
                          .codec = codec,
                          .pixels = encoder_lists(codec, AV_PIX_FMT_YUV420P) ? AV_PIX_FMT_YUV420P
                                                                             : AV_PIX_FMT_NV12};
    setup.tags = usual_tags(&setup);
    Log unheard;
    log_init(&unheard);
    AVCodecContext *encoder = encoder_open(&unheard, &setup, false);
    const bool works = encoder != NULL;
    encoder_close(&encoder);
    log_destroy(&unheard);
    return works;
}

static bool find_hardware_h264(CodecRecipe *recipe) {
    static const char *const names[] = {"h264_nvenc", "h264_vaapi", "h264_qsv", "h264_amf",
                                        "h264_v4l2m2m"};
    for (int i = 0; i < COUNT(names); i++) {
        const AVCodec *codec = avcodec_find_encoder_by_name(names[i]);
        if (!codec || !works_here(codec)) continue;
        *recipe = plain_recipe(codec);
        return true;
    }
    return false;
}

bool recipe_find(const char *name, CodecRecipe *recipe) {
    name = our_name(name);
    for (int i = 0; i < COUNT(recipes); i++) {
        *recipe = recipes[i];
        if ((same_caseless(name, recipe->name) || same_caseless(name, recipe->encoder)) &&
            avcodec_find_encoder_by_name(recipe->encoder))
            return true;
    }
    void *cursor = NULL;
    for (const AVCodec *codec; (codec = av_codec_iterate(&cursor));) {
        if (codec->type != AVMEDIA_TYPE_VIDEO || !same_caseless(name, codec->name) ||
            codec != avcodec_find_encoder_by_name(codec->name))
            continue;
        *recipe = plain_recipe(codec);
        return true;
    }
    return same_caseless(name, "h264") && find_hardware_h264(recipe);
}

const char *recipe_encoders(Arena *arena, const char *name) {
    Strings encoders = {0};
    for (int i = 0; i < COUNT(recipes); i++)
        if (same_caseless(our_name(name), recipes[i].name) ||
            same_caseless(name, recipes[i].encoder))
            PUSH(arena, encoders, recipes[i].encoder);
    return text_join(arena, encoders, "|");
}

const char *recipes_for(Arena *arena, const Format *format) {
    Strings names = {0};
    const Strings listed = text_split(arena, format->codecs, '|');
    CodecRecipe recipe;
    EACH (name, listed)
        if (recipe_find(*name, &recipe)) PUSH(arena, names, *name);
    return text_join(arena, names, "|");
}

bool format_holds(const Format *format, enum AVCodecID id) {
    if (format->codecs && word_in(avcodec_get_name(id), format->codecs)) return true;
    /* FFmpeg has tags for these in MOV, but its muxer then refuses them. */
    if (same(format->name, "mov") && word_in(avcodec_get_name(id), "vp8|vp9|av1|opus"))
        return false;
    /* Few players take it there, and FFmpeg 5 calls it experimental. */
    if (word_in(format->name, "mp4|mov") && id == AV_CODEC_ID_FLAC) return false;
    /* FFmpeg writes it there with no header, so nothing can read it. */
    if (same(format->name, "wav") && id == AV_CODEC_ID_AAC) return false;
    if (same(format->name, "webm")) return word_in(avcodec_get_name(id), "vp8|opus|vorbis");
    const AVOutputFormat *muxer = av_guess_format(format->muxer, NULL, NULL);
    return muxer && avformat_query_codec(muxer, id, FF_COMPLIANCE_NORMAL) == 1;
}

const char *recipe_fastest(const CodecRecipe *recipe) {
    static const NamedValue fastest[] = {{"libx264", "preset=ultrafast"},
                                         {"libx264rgb", "preset=ultrafast"},
                                         {"libx265", "preset=ultrafast"},
                                         {"libvpx-vp9", "deadline=realtime|cpu-used=8"},
                                         {"libvpx", "deadline=realtime|cpu-used=8"},
                                         {"libaom-av1", "usage=realtime|cpu-used=8"},
                                         {"libsvtav1", "preset=12"},
                                         {"librav1e", "speed=10"},
                                         {"h264_nvenc", "preset=p1"},
                                         {"hevc_nvenc", "preset=p1"},
                                         {"libwebp_anim", "compression_level=0"}};
    for (int i = 0; i < COUNT(fastest); i++)
        if (same(recipe->encoder, fastest[i].name)) return fastest[i].value;
    return "";
}

Strings recipe_pixel_formats(Arena *arena, const CodecRecipe *recipe) {
    const AVCodec *codec = avcodec_find_encoder_by_name(recipe->encoder);
    if (device_frames_config(codec)) return text_split(arena, "nv12|p010le", '|');
    const Strings preferred = text_split(arena, recipe->pixels, '|');
    const enum AVPixelFormat *formats = encoder_pixel_formats(codec);
    if (!formats) return preferred;

    Strings taken = {0}, ordered = {0};
    for (; *formats != AV_PIX_FMT_NONE; formats++)
        if (can_convert_to(*formats)) PUSH(arena, taken, av_get_pix_fmt_name(*formats));
    EACH (name, preferred)
        if (strings_have(taken, *name)) PUSH(arena, ordered, *name);
    EACH (name, taken)
        if (!strings_have(ordered, *name)) PUSH(arena, ordered, *name);
    return ordered;
}
