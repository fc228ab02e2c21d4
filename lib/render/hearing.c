#include "render/hearing.h"

#include <math.h>

/* A band stands for its whole range, so that no tone falls between two. */
static uint8_t loudest(const uint8_t *levels, int bins, int band, int bands) {
    const int first = band * bins / bands, end = (band + 1) * bins / bands;
    uint8_t most = levels[first];
    for (int i = first + 1; i < end; i++) most = MAX(most, levels[i]);
    return most;
}

void audio_texels(const SpectrumRows *rows, AudioLayout layout, Extent extent, uint8_t *texels) {
    const bool two_kinds = layout == AUDIO_LEVELS_AND_WAVE;
    const int bins = layout >= AUDIO_WHOLE_WAVE ? SPECTRUM_BINS : SPECTRUM_WIDTH;
    for (int y = 0; y < extent.height; y++) {
        const bool levels =
            two_kinds ? y == 0 : layout == AUDIO_LEVELS || layout == AUDIO_WHOLE_LEVELS;
        for (int x = 0; x < extent.width; x++, texels += 4) {
            const uint8_t value = levels ? loudest(rows->levels, bins, x, extent.width)
                                         : rows->wave[x * bins / extent.width];
            const uint8_t others = two_kinds ? 0 : value;
            memcpy(texels, (const uint8_t[]){value, others, others, 255}, 4);
        }
    }
}

bool magnitude_texels(Spectrum *spectrum, Rational time, AudioLayout layout, Extent extent,
                      float *texels) {
    double magnitudes[SPECTRUM_BINS];
    const SpectrumMemory memory = layout == AUDIO_MAGNITUDES            ? MEMORY_NONE
                                  : layout == AUDIO_SMOOTHED_MAGNITUDES ? MEMORY_FADING
                                                                        : MEMORY_SUMMED;
    if (!spectrum_magnitudes(spectrum, time, memory, magnitudes)) return false;
    for (int i = 0; i < extent.width * extent.height; i++, texels += 4)
        memcpy(texels, (const float[]){(float)magnitudes[i % SPECTRUM_BINS], 0, 0, 1},
               4 * sizeof *texels);
    return true;
}

/* The RMS of the sound between two frequencies, by Parseval's theorem. */
static double loudness(const double *magnitudes, int low, int high) {
    const int highest = SPECTRUM_SAMPLE_RATE / 2;
    double sum = 0;
    for (int k = low * SPECTRUM_BINS / highest; k < high * SPECTRUM_BINS / highest; k++)
        sum += magnitudes[k] * magnitudes[k] / (k ? 8 : 16);
    return sqrt(sum);
}

bool sound_levels(Spectrum *spectrum, Rational time, Feed feed, double *numbers) {
    static const int edges[] = {0, 300, 3000, SPECTRUM_SAMPLE_RATE / 2};
    double magnitudes[SPECTRUM_BINS];
    if (!spectrum_magnitudes(spectrum, time, feed == FEED_BANDS ? MEMORY_FADING : MEMORY_NONE,
                             magnitudes))
        return false;
    if (feed == FEED_VOLUME) numbers[0] = loudness(magnitudes, edges[0], edges[3]);
    for (int band = 0; feed == FEED_BANDS && band < 3; band++)
        numbers[band] = loudness(magnitudes, edges[band], edges[band + 1]);
    return true;
}
