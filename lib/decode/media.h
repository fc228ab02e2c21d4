/* Decoding: pictures, video, numbered sequences and sound. Memory grows with a file's length
 * only by an index. Each object belongs to one thread, and its MediaInfo must outlive it. */
#pragma once

#include "base/inputs.h"
#include "base/picture.h"
#include "base/rational.h"

typedef enum { MEDIA_IMAGE, MEDIA_VIDEO, MEDIA_AUDIO } MediaKind;

typedef struct {
    MediaKind kind;       /* a sequence is a video */
    const char *name;     /* as the user wrote it */
    Strings sequence;     /* a sequence's files, in order; empty for a single file */
    int width, height;    /* upright, with square pixels */
    Rational fps;         /* of a video; the mean, if the rate varies */
    Rational nominal_fps; /* the rate at which a film has a frame for each picture */
    bool rate_varies;
    int64_t frames;
    Rational duration; /* of the pictures if there are any, else of the sound */
    bool has_sound;
    int sample_rate;
    const char *timecode;            /* of the first picture, or NULL */
    int threads;                     /* as in Inputs */
    const struct Timeline *timeline; /* private; NULL for a picture file or a sequence */
    struct Inlet *inlet; /* of standard input, whose `frames` and `duration` are only bounds */
} MediaInfo;

/* Finds out what a file is, through `inputs`, and rejects one that is missing, cut off, too large
 * or not local. `file` may be a numbered pattern, a wildcard or a folder, and is then a sequence
 * that plays at `sequence_fps`. */
const MediaInfo *media_probe(Inputs *inputs, InputPath file, Rational sequence_fps);

/* The same for a video on standard input, of which only the start is read now. Its pictures can be
 * shown in their order only, and the last one stays. */
const MediaInfo *media_probe_piped(Arena *arena, int threads);
/* Reads such a video as far as `time`, and says whether it has a picture of its own there. */
bool media_lasts(const MediaInfo *info, Rational time, bool *lasts);

/* A video of a variable rate, as one of the constant rate `fps` in which each picture has at least
 * one frame. That takes a rate close to the nominal one; otherwise the result is `info` itself. */
const MediaInfo *media_paced(Arena *arena, const MediaInfo *info, Rational fps);

/* ---- Pictures ---- */

typedef struct Projector Projector;

/* Opens an image, a video or a sequence. */
Projector *projector_open(Log *log, const MediaInfo *info);
/* The picture that is current at `time`; the projector repeats when it ends. It is upright, has the
 * info's size and packed rows from the top down, and lasts until the next call. `changed` says
 * whether it is another picture than the last call gave. */
const Picture *projector_at(Projector *projector, Rational time, bool *changed);
/* The pictures one after another, for info->frames calls. Not to be mixed with projector_at(). */
const Picture *projector_next(Projector *projector);
/* Accepts NULL, as the other closing functions do. */
void projector_close(Projector *projector);

/* ---- Sound ---- */

typedef struct Sound Sound;

/* Stereo at `sample_rate`. Mono plays at its own level on both sides. */
Sound *sound_open(Log *log, const MediaInfo *info, int sample_rate);
/* Fills `stereo` with `count` interleaved pairs from sample `first`, which may be anywhere. A
 * video's sound repeats with its pictures; an audio file has silence before and after it. */
bool sound_read(Sound *sound, int64_t first, int count, float *stereo);
void sound_close(Sound *sound);

/* ---- Spectrum ---- */

/* Shadertoy and ISF show the first SPECTRUM_WIDTH of the bins. */
enum { SPECTRUM_BINS = 1024, SPECTRUM_WIDTH = 512, SPECTRUM_SAMPLE_RATE = 44100 };

typedef struct {
    uint8_t levels[SPECTRUM_BINS], wave[SPECTRUM_BINS];
} SpectrumRows;

typedef struct Spectrum Spectrum;

Spectrum *spectrum_open(Log *log, const MediaInfo *info);
/* What a Web Audio analyser that runs 60 times a second shows at `time`. The result depends on
 * `time` alone, never on earlier calls. */
bool spectrum_at(Spectrum *spectrum, Rational time, SpectrumRows *rows);
/* How earlier analyses count: not at all, by 0.9 to the power of their age, or all added up. */
typedef enum { MEMORY_NONE, MEMORY_FADING, MEMORY_SUMMED } SpectrumMemory;
/* The same as Bonzomatic has it: with no window, and a sine's bin at twice its amplitude. */
bool spectrum_magnitudes(Spectrum *spectrum, Rational time, SpectrumMemory memory,
                         double magnitudes[SPECTRUM_BINS]);
void spectrum_close(Spectrum *spectrum);
