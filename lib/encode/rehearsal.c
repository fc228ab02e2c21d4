#include "encode/rehearsal.h"

#include "base/text.h"
#include "decode/media.h"
#include "decode/to_rgba.h"
#include "encode/clip.h"
#include "encode/libav.h"
#include "encode/recipes.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

/* The tolerance allows for the lowest quality. Finer faults show in the tags. */
enum { SAMPLE_FRAMES = 2, TOLERANCE = 40, TONE_HERTZ = 440, TONES_A_SECOND = 2 };
static const uint8_t sample_colour[4] = {200, 40, 90, 128};
#define TONE_LEVEL 0.5

/* A file in memory. What goes wrong with it is the encoder's fault, so it has a log of its own. */
typedef struct {
    Log log;
    Arena arena;
    int descriptor;
    const char *path;
} Sample;

static bool write_at(void *file, int64_t position, const void *bytes, size_t size) {
    Sample *sample = file;
    return pwrite(sample->descriptor, bytes, size, position) == (ssize_t)size ||
           fail_memory(&sample->log);
}

static ssize_t read_at(void *file, int64_t position, void *bytes, size_t size) {
    return pread(((const Sample *)file)->descriptor, bytes, size, position);
}

static void close_sample(void *object) {
    Sample *sample = object;
    if (!sample) return;
    if (sample->descriptor >= 0) close(sample->descriptor);
    arena_free(&sample->arena);
    log_destroy(&sample->log);
}

static Sample *open_sample(Arena *arena) {
    Sample *sample = NEW(arena, Sample);
    void **slot = arena_defer(arena, close_sample);
    log_init(&sample->log);
    sample->arena.log = &sample->log;
    sample->descriptor = memfd_create("sample", MFD_CLOEXEC);
    *slot = sample;
    if (sample->descriptor < 0) reject(arena, SV_DEVICE, "out of memory");
    sample->path = text_format(arena, "/proc/self/fd/%d", sample->descriptor);
    return sample;
}

static ByteStore store_of(Sample *sample, const char *name) {
    return (ByteStore){.log = &sample->log,
                       .name = name,
                       .file = sample,
                       .write_at = write_at,
                       .read_at = read_at};
}

/* A failure to write has its own words, and its own status if the machine is to blame. */
static void require_written(Arena *arena, const Sample *sample, bool is_written) {
    if (!is_written || sample->log.status == SV_DEVICE)
        reject(arena, sample->log.status == SV_DEVICE ? SV_DEVICE : SV_USAGE, "%s",
               sample->log.message);
}

/* ---- Pictures ---- */

typedef struct {
    bool is_read;
    ColourTags tags;
    int colour[4];
} Readback;

static bool write_pictures(Sample *sample, const EncoderSetup *setup) {
    float *row = allocate(&sample->log, (size_t)setup->width, pixel_size(PIXELS_F32));
    if (!row) return false;
    for (int i = 0; i < 4 * setup->width; i++)
        row[i] = i % 4 < 3 || setup->alpha ? (float)sample_colour[i % 4] / UINT8_MAX : 1;
    const Picture flat = {setup->width, setup->height, PIXELS_F32, (uint8_t *)row, 0};
    Clip clip;
    bool ok = clip_open(&clip, store_of(sample, setup->name),
                        &(ClipSetup){.pictures = setup, .frames = SAMPLE_FRAMES});
    for (int i = 0; ok && i < SAMPLE_FRAMES; i++) ok = clip_add_picture(&clip, &flat);
    ok = ok && clip_finish(&clip);
    clip_close(&clip);
    free(row);
    return ok;
}

static int middle_level(const Picture *picture, int channel) {
    const void *row = picture_row(picture, picture->height / 2);
    const int at = picture->width / 2 * 4 + channel;
    if (picture->type == PIXELS_U8) return ((const uint8_t *)row)[at];
    if (picture->type == PIXELS_U16) return ((const uint16_t *)row)[at] >> 8;
    return (int)lroundf(((const float *)row)[at] * UINT8_MAX);
}

static Readback read_pictures(Sample *sample, const EncoderSetup *setup) {
    Readback reading = {0};
    Decoder decoder = {0};
    Painter painter = {0};
    Canvas canvas = {0};
    AVFrame *frame = av_frame_alloc();
    const AVInputFormat *format = container_format(&sample->log, sample->path);
    reading.is_read =
        (frame || fail_memory(&sample->log)) && format &&
        decoder_open(&decoder, &sample->log, sample->path, format, AVMEDIA_TYPE_VIDEO, 1) &&
        decoder_first(&decoder, frame) && frame->width == setup->width &&
        frame->height == setup->height && paint_frame(&painter, &decoder, frame, &canvas);
    if (reading.is_read) {
        reading.tags = frame_tags(&decoder, frame);
        for (int c = 0; c < 4; c++) reading.colour[c] = middle_level(&canvas.picture, c);
    }
    canvas_free(&canvas);
    painter_close(&painter);
    av_frame_free(&frame);
    decoder_close(&decoder);
    return reading;
}

static _Noreturn void reject_pictures(Arena *arena, const EncoderSetup *setup, const char *fault) {
    reject(arena, SV_USAGE, "%s: %s as %s in %s %s; check its options, or try a --codec of %s",
           shown_name(setup->name), setup->codec->name, av_get_pix_fmt_name(setup->pixels),
           setup->format->name, fault, words_in_prose(arena, recipes_for(arena, setup->format)));
}

static Readback try_pictures(Arena *arena, const EncoderSetup *setup) {
    Arena *scratch = arena_child(arena);
    Sample *sample = open_sample(scratch);
    require_written(arena, sample, write_pictures(sample, setup));
    const Readback reading = read_pictures(sample, setup);
    require_written(arena, sample, true);
    arena_free(scratch);
    if (!reading.is_read) reject_pictures(arena, setup, "gives a file that cannot be read back");
    return reading;
}

static bool is_alike(enum AVColorSpace a, enum AVColorSpace b) {
    return (a == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : a) ==
           (b == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : b);
}

/* The setup's tags, less what the reader understood otherwise. An encoder that turns RGB into YUV,
 * or the reverse, does so by itself, and only the colour can tell whether it does so rightly. */
static ColourTags tags_as_read(const EncoderSetup *setup, ColourTags read) {
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(setup->pixels);
    ColourTags tags = setup->tags;
    if (layout->nb_components < 3) tags.range = read.range;
    if (tags.matrix == AVCOL_SPC_RGB || read.matrix == AVCOL_SPC_RGB) return tags;
    if (!is_alike(tags.matrix, read.matrix)) tags.matrix = read.matrix;
    tags.range = read.range;
    if (layout->log2_chroma_h && read.siting <= AVCHROMA_LOC_CENTER) tags.siting = read.siting;
    return tags;
}

static bool is_sample_colour(const EncoderSetup *setup, const int colour[4]) {
    const bool is_grey = av_pix_fmt_desc_get(setup->pixels)->nb_components < 3;
    const int grey =
        (int)(0.2126 * sample_colour[0] + 0.7152 * sample_colour[1] + 0.0722 * sample_colour[2]);
    for (int c = 0; c < 3; c++)
        if (abs(colour[c] - (is_grey ? grey : sample_colour[c])) > TOLERANCE) return false;
    return true;
}

/* A shader may well give values in another transfer or gamut, so the user has the last word. */
static bool is_retagged(const EncoderSetup *setup, ColourTags read) {
    return (read.primaries != AVCOL_PRI_UNSPECIFIED && read.primaries != setup->tags.primaries) ||
           (read.transfer != AVCOL_TRC_UNSPECIFIED && read.transfer != AVCOL_TRC_BT709 &&
            read.transfer != setup->tags.transfer);
}

void rehearse_pictures(Arena *arena, EncoderSetup *setup) {
    if (!avcodec_find_decoder(setup->codec->id)) return;
    Readback reading = try_pictures(arena, setup);
    const ColourTags tags = tags_as_read(setup, reading.tags);
    if (memcmp(&tags, &setup->tags, sizeof tags) != 0) {
        if (!can_convert_as(setup->pixels, tags))
            reject_pictures(arena, setup,
                            text_format(arena,
                                        "is tagged with the matrix %s, which is not supported",
                                        av_color_space_name(tags.matrix)));
        setup->tags = tags;
        reading = try_pictures(arena, setup);
    }
    if (av_pix_fmt_desc_get(setup->pixels)->log2_chroma_h &&
        reading.tags.siting > AVCHROMA_LOC_CENTER)
        warn(arena->log, SV_USAGE,
             "%s is tagged with chroma at the %s, so its colour is up to a pixel out of place",
             shown_name(setup->name), av_chroma_location_name(reading.tags.siting));
    if (is_retagged(setup, reading.tags))
        warn(arena->log, SV_USAGE,
             "%s is tagged with the primaries %s and the transfer %s, but the shader's values are "
             "not converted to them",
             shown_name(setup->name), av_color_primaries_name(reading.tags.primaries),
             av_color_transfer_name(reading.tags.transfer));
    else if (!is_sample_colour(setup, reading.colour))
        reject_pictures(arena, setup, "gives the wrong colours");
    if (abs(reading.colour[3] - (setup->alpha ? sample_colour[3] : UINT8_MAX)) > TOLERANCE)
        reject_pictures(arena, setup, "does not keep alpha");
}

/* ---- Sound ---- */

static bool read_tone(void *rate, int64_t first, int count, float *stereo) {
    const double step = 2 * M_PI * TONE_HERTZ / *(const int *)rate;
    for (int64_t i = 0; i < count; i++)
        stereo[2 * i] = stereo[2 * i + 1] = (float)(TONE_LEVEL * sin(step * (double)(first + i)));
    return true;
}

static bool write_tone(Sample *sample, SoundSetup setup) {
    setup.fps = whole(TONES_A_SECOND);
    setup.first_frame = 0;
    setup.frames = 1;
    setup.read = read_tone;
    setup.context = &setup.sample_rate;
    Muxer *muxer = muxer_open(store_of(sample, setup.name),
                              &(MuxerSetup){.format = setup.format, .fps = setup.fps});
    Soundtrack *track = muxer ? soundtrack_open(&sample->log, &setup, muxer) : NULL;
    const bool ok = track && muxer_start(muxer) && soundtrack_finish(track) && muxer_finish(muxer);
    soundtrack_close(track);
    muxer_close(muxer);
    return ok;
}

/* Gives up unless the tone is there, at its pitch and its level. */
static void listen_for_tone(void *context) {
    enum { RATE = 8000, HEARD = RATE / TONES_A_SECOND / 2 };
    Sample *sample = context;
    Arena *arena = &sample->arena;
    float *stereo = NEW_ARRAY(arena, float, 2 * HEARD);
    const MediaInfo *info =
        media_probe(&(Inputs){.arena = arena}, (InputPath){sample->path, true}, whole(1));
    Sound *sound = sound_open(&sample->log, info, RATE);
    const bool is_read = sound && sound_read(sound, HEARD / 2, HEARD, stereo);
    sound_close(sound);
    double real = 0, imaginary = 0;
    for (int64_t i = 0; i < HEARD; i++) {
        real += stereo[2 * i] * cos(2 * M_PI * TONE_HERTZ * (double)i / RATE);
        imaginary += stereo[2 * i] * sin(2 * M_PI * TONE_HERTZ * (double)i / RATE);
    }
    const double level = 2 * hypot(real, imaginary) / HEARD;
    if (!is_read || !(fabs(level / TONE_LEVEL - 1) < 0.2)) arena_escape(arena);
}

void rehearse_sound(Arena *arena, const SoundSetup *setup) {
    Arena *scratch = arena_child(arena);
    Sample *sample = open_sample(scratch);
    require_written(arena, sample, write_tone(sample, *setup));
    const bool is_heard = !avcodec_find_decoder(setup->codec->id) ||
                          arena_try(&sample->arena, listen_for_tone, sample);
    require_written(arena, sample, true);
    arena_free(scratch);
    if (!is_heard)
        reject(arena, SV_USAGE,
               "%s: %s in %s gives sound that cannot be read back; try another --audio-codec",
               shown_name(setup->name), setup->codec->name, setup->format->name);
}
