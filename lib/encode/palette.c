/* FFmpeg's palettegen picks the colours. The mapping is ours, since paletteuse is slower,
 * and its memory grows with every new colour that it meets. */
#include "encode/palette.h"

#include "decode/filter.h"
#include "encode/libav.h"
#include "encode/lzw_loss.h"

#include <stdio.h>

enum { SAMPLE_SIDE = 512, SAMPLES = SAMPLE_SIDE * SAMPLE_SIDE };
enum { PALETTE_SIDE = 16 };

#define OPAQUE 0xFF000000u

struct Palette {
    Log *log;
    const char *name;
    PaletteStyle style;
    LzwLoss *loss;
    uint32_t samples[SAMPLES];
    int sample_count;
    int64_t next_sample, pixels_seen; /* counted over the whole clip */
    uint32_t colours[AVPALETTE_COUNT];
    uint8_t nearest[1 << 24];         /* for each colour met so far, its index plus one */
    uint8_t roughly_nearest[1 << 18]; /* the same at six bits a channel, which stays in cache */
    AVFrame *frame;
};

static bool succeeded(const Palette *palette, int code) {
    return ffmpeg_succeeded(palette->log, code, "make the palette of", palette->name);
}

Palette *palette_open(Log *log, const char *name) {
    Palette *palette = allocate(log, 1, sizeof *palette);
    if (!palette) return NULL;
    palette->log = log;
    palette->name = name;
    palette->frame = av_frame_alloc();
    if (palette->frame) return palette;
    fail_memory(log);
    palette_close(palette);
    return NULL;
}

/* A GIF has no partial transparency. */
static bool is_visible(uint32_t colour) { return colour >> 31; }

void palette_sample(Palette *palette, const AVFrame *frame, int64_t frames) {
    const int64_t pixels = (int64_t)frame->width * frame->height;
    const int64_t spacing = (pixels * frames + SAMPLES - 1) / SAMPLES;
    for (;; palette->next_sample++) {
        /* One pixel from each stretch, at a scattered place, so that no pattern is missed. */
        const uint64_t scatter = (uint64_t)palette->next_sample * 0x9E3779B97F4A7C15u >> 16;
        const int64_t at = palette->next_sample * spacing + (int64_t)(scatter % (uint64_t)spacing) -
                           palette->pixels_seen;
        if (at >= pixels) break;
        const uint8_t *row = frame->data[0] + at / frame->width * frame->linesize[0];
        const uint32_t colour = ((const uint32_t *)row)[at % frame->width];
        if (is_visible(colour)) palette->samples[palette->sample_count++] = colour | OPAQUE;
    }
    palette->pixels_seen += pixels;
}

static int search_nearest(const Palette *palette, uint32_t colour) {
    int best = INT_MAX;
    for (int i = 0; i < palette->style.colours; i++)
        best = MIN(best, colour_distance(palette->colours[i], colour) << 8 | i);
    return best & 255;
}

static bool cut_at_medians(Palette *palette) {
    enum { FEWEST_OF_PALETTEGEN = 4 };
    if (!palette->sample_count) palette->samples[palette->sample_count++] = OPAQUE;
    for (int i = palette->sample_count; i < SAMPLES; i++)
        palette->samples[i] = palette->samples[i - palette->sample_count];
    AVFrame *frame = palette->frame;
    av_frame_unref(frame);
    frame->format = AV_PIX_FMT_RGB32;
    frame->width = frame->height = SAMPLE_SIDE;
    frame->data[0] = (uint8_t *)palette->samples;
    frame->linesize[0] = SAMPLE_SIDE * sizeof *palette->samples;
    frame->pts = 0;

    char filter[64];
    snprintf(filter, sizeof filter, "palettegen=reserve_transparent=1:max_colors=%d",
             MAX(palette->style.colours + 1, FEWEST_OF_PALETTEGEN));
    FilterChain chain = {0};
    int code = chain_prepare(&chain, filter, frame);
    if (code >= 0) code = chain_run(&chain, frame);
    if (code >= 0) code = chain_run(&chain, NULL);
    for (ptrdiff_t row = 0; code >= 0 && row < PALETTE_SIDE; row++)
        memcpy(palette->colours + row * PALETTE_SIDE,
               chain.last->data[0] + row * chain.last->linesize[0],
               PALETTE_SIDE * sizeof *palette->colours);
    chain_close(&chain);
    return succeeded(palette, code);
}

/* A round of Lloyd's algorithm: each colour moves to the mean of the samples that it stands for. */
static void refine(Palette *palette, int round) {
    enum { SPACING = 7 }; /* odd, so that it falls in with no pattern of the picture's */
    int sums[MOST_COLOURS][3] = {0}, counts[MOST_COLOURS] = {0};
    const int spacing = palette->sample_count > SAMPLES / SPACING ? SPACING : 1;
    for (int i = round % spacing; i < palette->sample_count; i += spacing) {
        const int index = search_nearest(palette, palette->samples[i]);
        for (int c = 0; c < 3; c++) sums[index][c] += channel(palette->samples[i], c);
        counts[index]++;
    }
    for (int i = 0; i < palette->style.colours; i++) {
        if (!counts[i]) continue;
        palette->colours[i] = OPAQUE;
        for (int c = 0; c < 3; c++)
            palette->colours[i] |= (uint32_t)((sums[i][c] + counts[i] / 2) / counts[i]) << 8 * c;
    }
}

bool palette_choose(Palette *palette, PaletteStyle style) {
    enum { ROUNDS = 8 };
    const PaletteStyle before = palette->style;
    palette->style = style;
    lzw_loss_close(palette->loss);
    palette->loss = style.tolerance ? lzw_loss_open(palette->log) : NULL;
    if (style.tolerance && !palette->loss) return false;
    if (style.colours == before.colours && style.is_refined == before.is_refined) return true;
    if (before.colours) {
        memset(palette->nearest, 0, sizeof palette->nearest);
        memset(palette->roughly_nearest, 0, sizeof palette->roughly_nearest);
    }
    if (!cut_at_medians(palette)) return false;
    for (int round = 0; style.is_refined && round < ROUNDS; round++) refine(palette, round);
    return true;
}

static int nearest(Palette *palette, uint32_t colour) {
    uint8_t *known = &palette->nearest[colour & ~OPAQUE];
    if (!*known) *known = (uint8_t)(search_nearest(palette, colour) + 1);
    return *known - 1;
}

static int roughly_nearest(Palette *palette, uint32_t colour) {
    uint8_t *known = &palette->roughly_nearest[(colour >> 6 & 0x3F000) | (colour >> 4 & 0xFC0) |
                                               (colour >> 2 & 0x3F)];
    if (!*known) *known = (uint8_t)(nearest(palette, (colour & 0xFCFCFC) | 0x020202) + 1);
    return *known - 1;
}

/* Picks colours in turn, each making up for the error of those before, so that their mean is
 * `colour`, and returns the pick numbered `turn`. A colour of the palette stays flat, and since
 * no error passes between pixels, what stands still in the film stands still in the GIF. */
static int dithered(Palette *palette, uint32_t colour, int turn) {
    int index = nearest(palette, colour), error[3] = {0};
    for (; turn && (palette->colours[index] ^ colour) & ~OPAQUE; turn--) {
        uint32_t aim = 0;
        for (int c = 0; c < 3; c++) {
            error[c] += channel(colour, c) - channel(palette->colours[index], c);
            const int made_up = error[c] * palette->style.dither / FULL_DITHER;
            aim |= (uint32_t)CLAMP(channel(colour, c) + made_up, 0, 255) << 8 * c;
        }
        index = palette->style.is_refined ? nearest(palette, aim) : roughly_nearest(palette, aim);
    }
    return index;
}

AVFrame *palette_map(Palette *palette, const AVFrame *frame) {
    static const uint8_t turns[4][4] = {{0, 5, 2, 7}, {3, 6, 1, 4}, {2, 7, 0, 5}, {1, 4, 3, 6}};
    const double start = clock_seconds();
    const bool dither = palette->style.dither > 0;
    AVFrame *mapped = palette->frame;
    av_frame_unref(mapped);
    mapped->format = AV_PIX_FMT_PAL8;
    mapped->width = frame->width;
    mapped->height = frame->height;
    if (!succeeded(palette, av_frame_get_buffer(mapped, 0))) return NULL;
    memcpy(mapped->data[1], palette->colours, sizeof palette->colours);
    for (ptrdiff_t y = 0; y < frame->height; y++) {
        const uint32_t *in = (const uint32_t *)(frame->data[0] + y * frame->linesize[0]);
        uint8_t *out = mapped->data[0] + y * mapped->linesize[0];
        for (int x = 0; x < frame->width; x++)
            out[x] = (uint8_t)(is_visible(in[x])
                                   ? dithered(palette, in[x], dither ? turns[y % 4][x % 4] : 0)
                                   : CLEAR_INDEX);
    }
    if (palette->loss && !lzw_loss_apply(palette->loss, frame, mapped, palette->style.tolerance))
        return NULL;
    log_time(palette->log, STAGE_CONVERTING, start);
    return mapped;
}

void palette_close(Palette *palette) {
    if (!palette) return;
    lzw_loss_close(palette->loss);
    av_frame_free(&palette->frame);
    free(palette);
}
