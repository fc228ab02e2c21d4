#include "encode/sound_codec.h"

#include "base/text.h"
#include "encode/recipes.h"

#define USUAL_NAMES "aac|opus|flac|pcm"

typedef struct {
    Arena *arena;
    SoundSetup *setup;
} Choice;

/* A codec's name stands for its best encoder: FFmpeg's own Opus and Vorbis are experimental. */
static const AVCodec *find_encoder(const char *name) {
    if (same_caseless(name, "pcm")) name = "pcm_s16le";
    const AVCodec *named = NULL;
    void *cursor = NULL;
    for (const AVCodec *codec; (codec = av_codec_iterate(&cursor));) {
        if (!av_codec_is_encoder(codec) || codec->type != AVMEDIA_TYPE_AUDIO) continue;
        if (same_caseless(name, avcodec_get_name(codec->id)))
            return avcodec_find_encoder(codec->id);
        if (same_caseless(name, codec->name)) named = codec;
    }
    return named;
}

static const char *usual_names(Arena *arena, const Format *format) {
    Strings held = {0};
    const Strings names = text_split(arena, USUAL_NAMES, '|');
    EACH (name, names) {
        const AVCodec *codec = find_encoder(*name);
        if (codec && format_holds(format, codec->id)) PUSH(arena, held, *name);
    }
    return words_in_prose(arena, text_join(arena, held, "|"));
}

static const char *take_codec(void *context, const char *name) {
    const Choice *choice = context;
    Arena *arena = choice->arena;
    const Format *format = choice->setup->format;
    const AVCodec *codec = find_encoder(name);
    if (!codec)
        reject(arena, SV_USAGE,
               "--audio-codec: this FFmpeg has no sound encoder '%s'; %s takes %s%s", name,
               format->name, usual_names(arena, format), did_you_mean(arena, name, USUAL_NAMES));
    if (!format_holds(format, codec->id))
        return text_format(arena, "%s cannot hold %s; it takes %s", format->name, name,
                           usual_names(arena, format));
    choice->setup->codec = codec;
    return NULL;
}

static const AVCodec *default_encoder(Arena *arena, const Format *format, const AVCodec *pictures) {
    const bool for_editing =
        same(format->name, "mov") && pictures &&
        (pictures->id == AV_CODEC_ID_PRORES || pictures->id == AV_CODEC_ID_FFV1);
    const Strings names = text_split(arena, for_editing ? "pcm_s16le" : format->sound_codecs, '|');
    const AVCodec *codec = NULL;
    EACH (name, names)
        if (!codec) codec = avcodec_find_encoder_by_name(*name);
    return codec;
}

void sound_codec_choose(Arena *arena, Requests requests, const AVCodec *pictures,
                        SoundSetup *setup) {
    const AVCodec *usual = setup->codec = default_encoder(arena, setup->format, pictures);
    requests_offer(requests, "audio-codec", setup->format, take_codec, &(Choice){arena, setup});
    setup->is_unusual = setup->codec != usual;
}
