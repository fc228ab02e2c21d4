/* What the encoders are told of a film. Plain data. */
#pragma once

#include "decode/planes.h"
#include "encode/formats.h"
#include "options/settings.h"

#include <libavcodec/avcodec.h>
#include <libavutil/pixdesc.h>

typedef struct {
    const char *key, *value;
} CodecOption;

typedef struct {
    int best, worst;     /* `worst` is 0 if the encoder has no such setting */
    const char *initial; /* the default, or NULL */
} CrfScale;

/* --max-size, and how a video's encoder can be made to meet it. */
typedef struct {
    int64_t bytes;  /* 0 for no limit */
    CrfScale scale; /* zeroed if the bit rate is what gives way */
    double best;    /* the --crf or --bitrate that is not to be bettered, or 0 */
} SizeLimit;

static inline bool is_hdr(Transfer transfer) {
    return transfer == TRANSFER_PQ || transfer == TRANSFER_HLG;
}

typedef struct {
    const char *name; /* the output's, for messages */
    const Format *format;
    int width, height; /* with any padding, once the codec is chosen */
    Rational fps;
    int threads;
    bool dither, alpha;
    int plays;   /* of an animation; 0 is for ever */
    int colours; /* in a GIF's palette; 0 for all that it holds */
    SizeLimit limit;
    const char *timecode; /* of the first frame, or NULL */
    bool joinable; /* its packets may be spliced with those of another encoder that is set up so */

    const AVCodec *codec; /* NULL if FFmpeg does not encode the pictures */
    bool is_unusual; /* it is not one of the format's own codecs, set up in a way that we know */
    enum AVPixelFormat pixels;
    Transfer transfer;
    ColourTags tags;           /* what the pixels are converted to, and the file says of them */
    LIST(CodecOption) options; /* a later one replaces an earlier */
} EncoderSetup;

/* The value that holds, or NULL. */
static inline const char *setup_option(const EncoderSetup *setup, const char *key) {
    const char *value = NULL;
    EACH (option, setup->options)
        if (same(option->key, key)) value = option->value;
    return value;
}

/* Gives `count` stereo pairs from sample `first`, where sample 0 goes with frame 0. */
typedef bool SoundReader(void *context, int64_t first, int count, float *stereo);

typedef struct {
    const char *name; /* the output's, for messages */
    const Format *format;
    const AVCodec *codec;
    bool is_unusual; /* the codec is not the default */
    Rational fps;
    int64_t first_frame, frames; /* the stretch of the film that it covers */
    bool is_open_ended;          /* `frames` may yet fall, so nothing is read ahead */
    int bit_rate;                /* 0 for the usual one */
    int sample_rate;             /* of what read() gives */
    SoundReader *read;
    void *context;
} SoundSetup;
