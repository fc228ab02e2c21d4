#include "encode/recipes.h"

#include "base/text.h"
#include "decode/versions.h"
#include "encode/from_rgba.h"

#define YUV420 "yuv420p|yuv420p10le"
#define X26X_PRESETS "ultrafast|superfast|veryfast|faster|fast|medium|slow|slower|veryslow|placebo"

/* Of the rows with one name, the first that this FFmpeg has is used. */
static const CodecRecipe recipes[] = {
    {"h264", "libx264", YUV420, "preset=fast", "18", X26X_PRESETS, 51, false},
    {"h264", "libopenh264", YUV420, "b=12M", NULL, NULL, 0, false},
    {"hevc", "libx265", YUV420, "preset=fast", "20", X26X_PRESETS, 51, false},
    {"vp9", "libvpx-vp9", YUV420 "|yuva420p", "cpu-used=4|row-mt=1", "24", NULL, 63, true},
    {"vp8", "libvpx", "yuv420p|yuva420p", "cpu-used=4|auto-alt-ref=0|b=20M|crf=8", NULL, NULL, 63,
     true},
    /* SVT-AV1 is second because it prints to stderr and refuses small pictures. */
    {"av1", "libaom-av1", YUV420, "cpu-used=6|row-mt=1", "24", NULL, 63, true},
    {"av1", "libsvtav1", YUV420, "preset=8", "24", NULL, 63, false},
    {"av1", "librav1e", YUV420, "speed=8", NULL, NULL, 0, true},
    /* The encoder picks the profile, 422 HQ or 4444, from the pixel format. */
    {"prores", "prores_ks", "yuv422p10le", "vendor=apl0", NULL, NULL, 0, true},
    {"prores4444", "prores_ks", "yuv444p10le|yuva444p10le", "vendor=apl0", NULL, NULL, 0, true},
    {"ffv1", "ffv1", "bgr0|bgra|gbrp10le|gbrap10le|gbrp16le|gbrap16le", "g=1", NULL, NULL, 0, true},
    {"gif", "gif", "", "", NULL, NULL, 0, true},
    {"webp", "libwebp_anim", "bgra", "quality=90", NULL, NULL, 0, true},
    {"apng", "apng", "rgb24|rgba|rgb48be|rgba64be", "pred=up", NULL, NULL, 0, true},
    /* The quality is FFmpeg's -q:v 2, in its internal units. */
    {"jpeg", "mjpeg", "yuvj444p", "flags=+qscale|global_quality=236", NULL, NULL, 0, true},
    {"exr", "exr", "gbrpf32le|gbrapf32le", "compression=zip16", NULL, NULL, 0, true},
    {"y4m", "wrapped_avframe",
     YUV420 "|yuv420p16le|yuv422p|yuv422p10le|yuv444p|yuv444p10le|yuv444p16le|gray", "", NULL, NULL,
     0, true},
};

bool recipe_find(const char *name, CodecRecipe *recipe) {
    if (word_index(name, "h265|x265") >= 0) name = "hevc";
    if (word_index(name, "avc|x264") >= 0) name = "h264";
    for (int i = 0; i < COUNT(recipes); i++) {
        *recipe = recipes[i];
        if ((same_caseless(name, recipe->name) || same_caseless(name, recipe->encoder)) &&
            avcodec_find_encoder_by_name(recipe->encoder))
            return true;
    }
    void *cursor = NULL;
    for (const AVCodec *codec; (codec = av_codec_iterate(&cursor));) {
        if (!av_codec_is_encoder(codec) || codec->type != AVMEDIA_TYPE_VIDEO) continue;
        if (!same_caseless(name, codec->name)) continue;
        *recipe = (CodecRecipe){.name = codec->name,
                                .encoder = codec->name,
                                .pixels = "yuv420p|nv12|yuv420p10le|p010le",
                                .options = ""};
        return true;
    }
    return false;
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
    if (word_in(avcodec_get_name(id), format->codecs)) return true;
    /* FFmpeg has tags for these in MOV, but its muxer then refuses them. */
    if (same(format->name, "mov") && word_in(avcodec_get_name(id), "vp8|vp9|av1|opus"))
        return false;
    /* Few players take it there, and FFmpeg 5 calls it experimental. */
    if (word_in(format->name, "mp4|mov") && id == AV_CODEC_ID_FLAC) return false;
    if (same(format->name, "webm")) return word_in(avcodec_get_name(id), "vp8|opus|vorbis");
    const AVOutputFormat *muxer = av_guess_format(format->muxer, NULL, NULL);
    return muxer && avformat_query_codec(muxer, id, FF_COMPLIANCE_NORMAL) == 1;
}

const AVCodecHWConfig *device_frames_config(const AVCodec *codec) {
    const enum AVPixelFormat *formats = encoder_pixel_formats(codec);
    for (; formats && *formats != AV_PIX_FMT_NONE; formats++)
        if (!(av_pix_fmt_desc_get(*formats)->flags & AV_PIX_FMT_FLAG_HWACCEL)) return NULL;
    return avcodec_get_hw_config(codec, 0);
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
