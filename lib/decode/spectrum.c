/* An analyser smooths with S = 0.8 S + 0.2 M, which is a sum over all earlier analyses. That sum is
 * cut where its terms no longer show, so a frame needs no frame before it. */
#include "decode/media.h"

#include <libavutil/tx.h>
#include <math.h>

enum {
    ANALYSES_A_SECOND = 60,
    HOP = SPECTRUM_SAMPLE_RATE / ANALYSES_A_SECOND,
    WINDOW = 2048,
    TERMS = 72,         /* 0.8^72 of full scale is 40 dB below the lowest level shown */
    FADING_TERMS = 120, /* 0.9^120 is 3 millionths */
    REMEMBERED = 128
};

static const double SMOOTHING = 0.8, LOWEST_DB = -100, HIGHEST_DB = -30;

typedef struct {
    int64_t number; /* its window ends at sample number x HOP */
    bool is_made, is_windowed;
    double magnitudes[SPECTRUM_BINS];
    uint8_t wave[SPECTRUM_BINS];
} Analysis;

struct Spectrum {
    Log *log;
    Sound *sound;
    AVTXContext *transform;
    av_tx_fn run_transform;
    double blackman[WINDOW];
    AVComplexDouble windowed[WINDOW], bins[WINDOW];
    float stereo[WINDOW][2];
    const Analysis *latest; /* whose samples `stereo` holds, or NULL */
    Analysis analyses[REMEMBERED];
    /* For MEMORY_SUMMED, of the first `summed` analyses. */
    int64_t summed;
    double recent[SPECTRUM_BINS], sums[SPECTRUM_BINS];
};

Spectrum *spectrum_open(Log *log, const MediaInfo *info) {
    Spectrum *spectrum = allocate(log, 1, sizeof *spectrum);
    if (!spectrum) return NULL;
    spectrum->log = log;
    for (int n = 0; n < WINDOW; n++) {
        const double angle = 2 * M_PI * n / WINDOW;
        spectrum->blackman[n] = 0.42 - 0.5 * cos(angle) + 0.08 * cos(2 * angle);
    }
    const double scale = 1;
    if (av_tx_init(&spectrum->transform, &spectrum->run_transform, AV_TX_DOUBLE_FFT, 0, WINDOW,
                   &scale, AV_TX_UNALIGNED) < 0)
        fail_memory(log);
    else
        spectrum->sound = sound_open(log, info, SPECTRUM_SAMPLE_RATE);
    if (spectrum->sound) return spectrum;
    spectrum_close(spectrum);
    return NULL;
}

static uint8_t to_byte(double value) { return value > 0 ? (uint8_t)MIN(value, 255) : 0; }

/* Windows overlap. Reading only what is new spares going back over the point where a video loops.
 */
static bool read_window(Spectrum *spectrum, int64_t number) {
    const int kept = spectrum->latest && spectrum->latest->number == number - 1 ? WINDOW - HOP : 0;
    memmove(spectrum->stereo, spectrum->stereo + HOP, sizeof *spectrum->stereo * (size_t)kept);
    spectrum->latest = NULL;
    return sound_read(spectrum->sound, number * HOP - WINDOW + kept, WINDOW - kept,
                      spectrum->stereo[kept]);
}

static const Analysis *analyse(Spectrum *spectrum, int64_t number, bool windowed) {
    Analysis *analysis = &spectrum->analyses[(uint64_t)number % REMEMBERED];
    if (analysis->is_made && analysis->number == number && analysis->is_windowed == windowed)
        return analysis;
    if (!read_window(spectrum, number)) return NULL;
    for (int n = 0; n < WINDOW; n++) {
        const double mono = ((double)spectrum->stereo[n][0] + spectrum->stereo[n][1]) / 2;
        spectrum->windowed[n] =
            (AVComplexDouble){windowed ? mono * spectrum->blackman[n] : mono, 0};
        if (n < SPECTRUM_BINS) analysis->wave[n] = to_byte(128 * (1 + mono));
    }
    spectrum->run_transform(spectrum->transform, spectrum->bins, spectrum->windowed,
                            sizeof *spectrum->bins);
    for (int k = 0; k < SPECTRUM_BINS; k++)
        analysis->magnitudes[k] = hypot(spectrum->bins[k].re, spectrum->bins[k].im) / WINDOW;
    analysis->number = number;
    analysis->is_made = true;
    analysis->is_windowed = windowed;
    spectrum->latest = analysis;
    return analysis;
}

bool spectrum_at(Spectrum *spectrum, Rational time, SpectrumRows *rows) {
    const int64_t now = ratio_floor(ratio_mul(time, whole(ANALYSES_A_SECOND)));
    double smoothed[SPECTRUM_BINS] = {0};
    for (int64_t number = now - TERMS + 1; number <= now; number++) {
        const Analysis *analysis = analyse(spectrum, number, true);
        if (!analysis) return false;
        for (int k = 0; k < SPECTRUM_BINS; k++)
            smoothed[k] = SMOOTHING * smoothed[k] + (1 - SMOOTHING) * analysis->magnitudes[k];
        if (number == now) memcpy(rows->wave, analysis->wave, sizeof rows->wave);
    }
    for (int k = 0; k < SPECTRUM_BINS; k++)
        rows->levels[k] =
            to_byte(255 * (20 * log10(smoothed[k]) - LOWEST_DB) / (HIGHEST_DB - LOWEST_DB));
    return true;
}

/* Bonzomatic's scale is 2 / 1024, where an Analysis has 1 / 2048. */
static const double PLAIN_GAIN = 4;

/* Always added up from time 0 and in order, so the result still depends on the time alone. */
static bool sum_up_to(Spectrum *spectrum, int64_t now) {
    if (spectrum->summed > now + 1) {
        spectrum->summed = 0;
        memset(spectrum->recent, 0, sizeof spectrum->recent);
        memset(spectrum->sums, 0, sizeof spectrum->sums);
    }
    for (; spectrum->summed <= now; spectrum->summed++) {
        const Analysis *analysis = analyse(spectrum, spectrum->summed, false);
        if (!analysis || !may_continue(spectrum->log)) return false;
        for (int k = 0; k < SPECTRUM_BINS; k++) {
            spectrum->recent[k] =
                0.6 * spectrum->recent[k] + 0.4 * PLAIN_GAIN * analysis->magnitudes[k];
            spectrum->sums[k] += spectrum->recent[k];
            if (spectrum->sums[k] > 1024) spectrum->sums[k] -= 1024;
        }
    }
    return true;
}

bool spectrum_magnitudes(Spectrum *spectrum, Rational time, SpectrumMemory memory,
                         double magnitudes[SPECTRUM_BINS]) {
    const int64_t now = ratio_floor(ratio_mul(time, whole(ANALYSES_A_SECOND)));
    if (memory == MEMORY_SUMMED) {
        if (!sum_up_to(spectrum, now)) return false;
        memcpy(magnitudes, spectrum->sums, sizeof spectrum->sums);
        return true;
    }
    const double kept = memory == MEMORY_FADING ? 0.9 : 0;
    memset(magnitudes, 0, SPECTRUM_BINS * sizeof *magnitudes);
    for (int64_t number = memory == MEMORY_FADING ? now - FADING_TERMS + 1 : now; number <= now;
         number++) {
        const Analysis *analysis = analyse(spectrum, number, false);
        if (!analysis) return false;
        for (int k = 0; k < SPECTRUM_BINS; k++)
            magnitudes[k] =
                kept * magnitudes[k] + (1 - kept) * PLAIN_GAIN * analysis->magnitudes[k];
    }
    return true;
}

void spectrum_close(Spectrum *spectrum) {
    if (!spectrum) return;
    sound_close(spectrum->sound);
    av_tx_uninit(&spectrum->transform);
    free(spectrum);
}
