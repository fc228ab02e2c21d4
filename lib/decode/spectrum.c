/* An analyser smooths with S = 0.8 S + 0.2 M, which is a sum over all earlier analyses. That sum is
 * cut where its terms no longer show, so a frame needs no frame before it. */
#include "decode/media.h"

#include <libavutil/tx.h>
#include <math.h>

enum {
    ANALYSES_A_SECOND = 60,
    HOP = SPECTRUM_SAMPLE_RATE / ANALYSES_A_SECOND,
    WINDOW = 2048,
    TERMS = 72, /* 0.8^72 of full scale is 40 dB below the lowest level shown */
    REMEMBERED = 128
};

static const double SMOOTHING = 0.8, LOWEST_DB = -100, HIGHEST_DB = -30;

typedef struct {
    int64_t number; /* its window ends at sample number x HOP */
    bool is_made;
    double magnitudes[SPECTRUM_WIDTH];
    uint8_t wave[SPECTRUM_WIDTH];
} Analysis;

struct Spectrum {
    Sound *sound;
    AVTXContext *transform;
    av_tx_fn run_transform;
    double blackman[WINDOW];
    AVComplexDouble windowed[WINDOW], bins[WINDOW];
    float stereo[WINDOW][2];
    const Analysis *latest; /* whose samples `stereo` holds, or NULL */
    Analysis analyses[REMEMBERED];
};

Spectrum *spectrum_open(Log *log, const MediaInfo *info) {
    Spectrum *spectrum = allocate(log, 1, sizeof *spectrum);
    if (!spectrum) return NULL;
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

static const Analysis *analyse(Spectrum *spectrum, int64_t number) {
    Analysis *analysis = &spectrum->analyses[(uint64_t)number % REMEMBERED];
    if (analysis->is_made && analysis->number == number) return analysis;
    if (!read_window(spectrum, number)) return NULL;
    for (int n = 0; n < WINDOW; n++) {
        const double mono = ((double)spectrum->stereo[n][0] + spectrum->stereo[n][1]) / 2;
        spectrum->windowed[n] = (AVComplexDouble){mono * spectrum->blackman[n], 0};
        if (n < SPECTRUM_WIDTH) analysis->wave[n] = to_byte(128 * (1 + mono));
    }
    spectrum->run_transform(spectrum->transform, spectrum->bins, spectrum->windowed,
                            sizeof *spectrum->bins);
    for (int k = 0; k < SPECTRUM_WIDTH; k++)
        analysis->magnitudes[k] = hypot(spectrum->bins[k].re, spectrum->bins[k].im) / WINDOW;
    analysis->number = number;
    analysis->is_made = true;
    spectrum->latest = analysis;
    return analysis;
}

bool spectrum_at(Spectrum *spectrum, Rational time, SpectrumRows *rows) {
    const int64_t now = ratio_floor(ratio_mul(time, whole(ANALYSES_A_SECOND)));
    double smoothed[SPECTRUM_WIDTH] = {0};
    for (int64_t number = now - TERMS + 1; number <= now; number++) {
        const Analysis *analysis = analyse(spectrum, number);
        if (!analysis) return false;
        for (int k = 0; k < SPECTRUM_WIDTH; k++)
            smoothed[k] = SMOOTHING * smoothed[k] + (1 - SMOOTHING) * analysis->magnitudes[k];
        if (number == now) memcpy(rows->wave, analysis->wave, sizeof rows->wave);
    }
    for (int k = 0; k < SPECTRUM_WIDTH; k++)
        rows->levels[k] =
            to_byte(255 * (20 * log10(smoothed[k]) - LOWEST_DB) / (HIGHEST_DB - LOWEST_DB));
    return true;
}

void spectrum_close(Spectrum *spectrum) {
    if (!spectrum) return;
    sound_close(spectrum->sound);
    av_tx_uninit(&spectrum->transform);
    free(spectrum);
}
