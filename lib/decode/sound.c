/* Sound is always decoded from its start. After a seek, a decoder's state and the resampler's phase
 * would differ, and a sample would depend on what was read before it. */
#include "decode/decoder.h"
#include "decode/faults.h"
#include "decode/media.h"
#include "decode/timeline.h"

#include <libavutil/opt.h>
#include <libswresample/swresample.h>

enum { HISTORY = 1 << 17, PIECE = 4096, LONGEST_JITTER_MS = 40 };

typedef float Pair[2];

struct Sound {
    Log *log;
    const MediaInfo *info;
    int sample_rate;

    Decoder decoder;
    AVFrame *frame;
    SwrContext *resampler;
    AVChannelLayout layout; /* with the next two, what the resampler takes */
    int source_format, source_rate;
    bool is_open, is_draining, has_ended;

    int64_t end;           /* the number of the next sample to be made */
    int64_t silence;       /* how many are owed before the resampler's next */
    Pair history[HISTORY]; /* a ring of the samples before `end` */
};

static Pair *slot(Sound *sound, int64_t sample) {
    return &sound->history[(uint64_t)sample % HISTORY];
}

static int open_resampler(Sound *sound) {
    const AVFrame *frame = sound->frame;
    AVChannelLayout stereo = AV_CHANNEL_LAYOUT_STEREO, source = frame->ch_layout;
    if (source.order != AV_CHANNEL_ORDER_NATIVE)
        av_channel_layout_default(&source, frame->ch_layout.nb_channels);
    swr_free(&sound->resampler);
    int code =
        swr_alloc_set_opts2(&sound->resampler, &stereo, AV_SAMPLE_FMT_FLT, sound->sample_rate,
                            &source, frame->format, frame->sample_rate, 0, NULL);
    /* By default surround sound is mixed to above full scale, and mono 3 dB down. */
    if (code >= 0) code = av_opt_set_double(sound->resampler, "rematrix_maxval", 1, 0);
    if (code >= 0 && source.nb_channels == 1)
        code = swr_set_matrix(sound->resampler, (const double[]){1, 1}, 1);
    if (code >= 0) code = swr_init(sound->resampler);
    if (code >= 0) code = av_channel_layout_copy(&sound->layout, &frame->ch_layout);
    sound->source_format = frame->format;
    sound->source_rate = frame->sample_rate;
    return code;
}

/* A video's sound may start before or after its pictures, and may have gaps. */
static void keep_in_step(Sound *sound, bool is_first) {
    const Timeline *timeline = sound->info->timeline;
    const int64_t stamp = frame_timestamp(sound->frame);
    if (sound->info->kind == MEDIA_AUDIO || stamp == AV_NOPTS_VALUE) return;
    const Rational time = ratio_sub(ratio_mul(whole(stamp), stream_tick(sound->decoder.stream)),
                                    ratio_mul(whole(timeline->start), timeline->tick));
    const int64_t due =
        ratio_floor(ratio_add(ratio_mul(time, whole(sound->sample_rate)), ratio(1, 2)));
    if (is_first && due < 0)
        sound->end = due;
    else if (is_first || due - sound->end > sound->sample_rate / 1000 * LONGEST_JITTER_MS)
        sound->silence = due - sound->end;
}

/* Hands the resampler the next frame, which it holds until it is asked for samples. */
static bool feed_resampler(Sound *sound) {
    const AVFrame *frame = sound->frame;
    const Decoded decoded = decoder_next(&sound->decoder, sound->frame);
    sound->is_draining = decoded == DECODED_END;
    if (decoded != DECODED_FRAME) return sound->is_draining;
    keep_in_step(sound, !sound->resampler);
    int code = 0;
    if (!sound->resampler || frame->format != sound->source_format ||
        frame->sample_rate != sound->source_rate ||
        av_channel_layout_compare(&frame->ch_layout, &sound->layout) != 0)
        code = open_resampler(sound);
    uint8_t *out = (uint8_t *)sound->history;
    if (code >= 0)
        code =
            swr_convert(sound->resampler, &out, 0, (void *)frame->extended_data, frame->nb_samples);
    return code >= 0 || fail_decoding(sound->log, sound->info->name, code);
}

/* Adds a piece to the history, or gets ready to. */
static bool make_samples(Sound *sound) {
    Pair *to = slot(sound, sound->end);
    const int room = (int)MIN(PIECE, sound->history + HISTORY - to);
    int count = 0;
    if (sound->silence > 0) {
        count = (int)MIN(room, sound->silence);
        memset(to, 0, sizeof *to * (size_t)count);
        sound->silence -= count;
    } else if (sound->resampler) {
        uint8_t *out = (uint8_t *)to;
        const uint8_t *nothing[AV_NUM_DATA_POINTERS * 8] = {0}; /* NULL itself means the end */
        count = swr_convert(sound->resampler, &out, room, sound->is_draining ? NULL : nothing, 0);
        if (count < 0) return fail_decoding(sound->log, sound->info->name, count);
    }
    sound->end += count;
    sound->has_ended = !count && sound->is_draining;
    return count || sound->has_ended || feed_resampler(sound);
}

static bool restart(Sound *sound) {
    swr_free(&sound->resampler);
    sound->end = sound->silence = 0;
    sound->is_draining = sound->has_ended = false;
    sound->is_open = timeline_open(sound->info->timeline, &sound->decoder, sound->log,
                                   sound->info->name, AVMEDIA_TYPE_AUDIO, 1);
    return sound->is_open;
}

/* Reads at most a piece, from one playing of the track, over silence. */
static bool read_piece(Sound *sound, int64_t first, int count, Pair *out) {
    if (first + count <= 0) return true;
    if ((!sound->is_open || MAX(first, 0) < sound->end - HISTORY) && !restart(sound)) return false;
    while (sound->end < first + count && !sound->has_ended) {
        sound->is_open = make_samples(sound);
        if (!sound->is_open) return false;
    }
    for (int64_t sample = MAX(first, 0); sample < MIN(first + count, sound->end); sample++)
        memcpy(out[sample - first], slot(sound, sample), sizeof *out);
    return true;
}

bool sound_read(Sound *sound, int64_t first, int count, float *stereo) {
    const Rational period = ratio_mul(sound->info->duration, whole(sound->sample_rate));
    for (int done = 0, size = 0; done < count; done += size) {
        int64_t place = first + done;
        size = MIN(count - done, PIECE);
        if (sound->info->kind != MEDIA_AUDIO) {
            const Rational into = ratio_wrap(whole(place), period);
            const int64_t left = ratio_ceil(ratio_sub(period, into));
            place = ratio_floor(into);
            size = (int)CLAMP(left, 1, size);
        }
        /* What is decoded past a file's length is an encoder's padding. */
        const int heard = (int)CLAMP(ratio_ceil(period) - place, 0, size);
        memset((Pair *)stereo + done, 0, sizeof(Pair) * (size_t)size);
        if (heard && !read_piece(sound, place, heard, (Pair *)stereo + done)) return false;
    }
    return true;
}

Sound *sound_open(Log *log, const MediaInfo *info, int sample_rate) {
    if (!info->has_sound) {
        fail(log, SV_INPUT, "%s has no sound; name an audio file, or a video with sound",
             info->name);
        return NULL;
    }
    Sound *sound = allocate(log, 1, sizeof *sound);
    if (!sound) return NULL;
    sound->log = log;
    sound->info = info;
    sound->sample_rate = sample_rate;
    sound->frame = av_frame_alloc();
    if (sound->frame ? restart(sound) : fail_memory(log)) return sound;
    sound_close(sound);
    return NULL;
}

void sound_close(Sound *sound) {
    if (!sound) return;
    av_channel_layout_uninit(&sound->layout);
    swr_free(&sound->resampler);
    av_frame_free(&sound->frame);
    decoder_close(&sound->decoder);
    free(sound);
}
