#include "decode/mix.h"

#include "decode/faults.h"
#include "decode/filter.h"

#include <inttypes.h>
#include <stdio.h>

enum { PIECE = 32768 };

struct Mix {
    Log *log;
    MixTracks tracks;
    int sample_rate;
    float piece[2 * PIECE];
    Sound *sounds[];
};

static int64_t samples_in(Rational time, int sample_rate) {
    return ratio_floor(ratio_mul(time, whole(sample_rate)));
}

/* afade goes by time stamps, and keeps no state. */
static int apply_fade(Fade fade, bool rises, AVFrame *frame, int64_t first) {
    if (!fade.length.num) return 0;
    const int64_t length = MAX(samples_in(fade.length, frame->sample_rate), 1);
    frame->pts = first - samples_in(fade.start, frame->sample_rate);
    if (rises ? frame->pts >= length : frame->pts + frame->nb_samples <= 0) return 0;
    char filter[64];
    snprintf(filter, sizeof filter, "afade=type=%s:nb_samples=%" PRId64, rises ? "in" : "out",
             length);
    FilterChain chain = {0};
    int code = chain_prepare(&chain, filter, frame);
    if (code >= 0) code = chain_run(&chain, frame);
    if (code >= 0) code = av_frame_copy(frame, chain.last);
    chain_close(&chain);
    return code;
}

bool fade_samples(Log *log, Fade in, Fade out, int sample_rate, int64_t first, int count,
                  float *stereo) {
    AVFrame *frame = av_frame_alloc();
    if (!frame) return fail_memory(log);
    frame->format = AV_SAMPLE_FMT_FLT;
    frame->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    frame->sample_rate = sample_rate;
    frame->nb_samples = count;
    frame->data[0] = (uint8_t *)stereo;
    int code = apply_fade(in, true, frame, first);
    if (code >= 0) code = apply_fade(out, false, frame, first);
    av_frame_free(&frame);
    return code >= 0 || fail_filtering(log, "the sound", "fade", code);
}

int mix_sample_rate(MixTracks tracks) {
    int rate = 0;
    EACH (track, tracks) rate = MAX(rate, track->media->sample_rate);
    return rate;
}

Mix *mix_open(Log *log, MixTracks tracks) {
    Mix *mix = allocate(log, 1, sizeof *mix + (size_t)tracks.count * sizeof *mix->sounds);
    if (!mix) return NULL;
    mix->log = log;
    mix->tracks = tracks;
    mix->sample_rate = mix_sample_rate(tracks);
    return mix;
}

/* Adds a track to at most a piece. Its file is open only while it is heard. */
static bool add_track(Mix *mix, int index, int64_t first, int count, float *stereo) {
    const MixTrack *track = &mix->tracks.at[index];
    int64_t place = first + samples_in(track->offset, mix->sample_rate);
    if (track->plays_once) {
        const int early = (int)CLAMP(-place, 0, count);
        const int64_t left = samples_in(track->media->duration, mix->sample_rate) - place;
        count = (int)CLAMP(left, early, count) - early;
        place += early;
        first += early;
        stereo += 2 * (ptrdiff_t)early;
    }
    Sound **sound = &mix->sounds[index];
    if (!count) {
        sound_close(*sound);
        *sound = NULL;
        return true;
    }
    if (!*sound) *sound = sound_open(mix->log, track->media, mix->sample_rate);
    if (!*sound || !sound_read(*sound, place, count, mix->piece) ||
        !fade_samples(mix->log, track->in, track->out, mix->sample_rate, first, count, mix->piece))
        return false;
    for (int i = 0; i < 2 * count; i++) stereo[i] += mix->piece[i];
    return true;
}

bool mix_read(Mix *mix, int64_t first, int count, float *stereo) {
    memset(stereo, 0, 2 * sizeof *stereo * (size_t)count);
    for (int done = 0; done < count; done += PIECE)
        for (int i = 0; i < mix->tracks.count; i++)
            if (!add_track(mix, i, first + done, MIN(count - done, PIECE),
                           stereo + 2 * (ptrdiff_t)done))
                return false;
    return true;
}

void mix_close(Mix *mix) {
    if (!mix) return;
    for (int i = 0; i < mix->tracks.count; i++) sound_close(mix->sounds[i]);
    free(mix);
}
