/* What each output is to be, worked out before any file is touched. Plain data. */
#pragma once

#include "base/digest.h"
#include "base/pattern.h"
#include "base/picture.h"
#include "encode/setup.h"
#include "options/frames.h"

/* What the pieces of one job have in common. Stored work of version 1 has no detail. */
typedef struct {
    char hash[DIGEST_SIZE];
    char detail[DIGEST_SIZE]; /* of what that hash leaves out; "" if it is not known */
} JobName;

/* What is being rendered. */
typedef struct {
    const char *name; /* the shader's, less folder and extension, for the default output */
    int width, height;
    Rational fps;
    Rational start, step; /* frame n shows the time start + n x step */
    int64_t frames;       /* in the whole film */
    bool is_piped;        /* it shows a video from standard input, which goes by once */
    bool is_open_ended;   /* it ends when that video does, and `frames` is only a bound */
    const char *timecode; /* of frame 0, or NULL */
    bool alpha;
    int threads;
    const Inputs *inputs; /* none of which may be an output */
    JobName identity;     /* with --resume or --shard */

    int sample_rate; /* of the soundtrack; 0 if there is none */
    /* It may use the device, so it is only ever called on the thread that renders. */
    SoundReader *read_sound;
    void *sound_context;
} Film;

typedef struct {
    FrameList frames; /* from --frames, --time, --sheet, or the film's length */
    /* This shard's part of that list. The count is 0 if no output has pictures. */
    int64_t first_place, count;
    bool is_open_ended; /* the list is cut short where a piped video ends */
    bool whole_frames;  /* a band must be a whole frame */
} OutputNeeds;

/* The kind of pixels that an output is given. Samples are summed differently for each, so the
 * frames are drawn once for every kind in use: no output's pixels then depend on the others. */
typedef enum {
    RENDITION_BYTES,
    RENDITION_FLOATS,    /* for more depth, or for dither */
    RENDITION_UNCLAMPED, /* keeps values outside 0 to 1 */
    RENDITION_COUNT
} Rendition;

static inline PixelType rendition_type(Rendition rendition) {
    return rendition == RENDITION_BYTES ? PIXELS_U8 : PIXELS_F32;
}

enum { RENDERER_SIZE = 256 };

typedef struct Plan Plan;
typedef struct SinkKind SinkKind;

typedef struct {
    const Plan *plan;
    const Format *format;
    const SinkKind *sink;
    const char *name; /* the path; "-" for stdout; the pattern of a sequence */
    Pattern pattern;  /* has digits only for a sequence */
    bool is_stream;   /* stdout, a pipe or a device */
    int width, height;
    int depth;
    bool dither;
    Rendition rendition;
    int64_t first_place, count; /* the frames that it takes */
    EncoderSetup encoder;
    SoundSetup sound; /* of the whole frame list, even in a shard */
    JobName job;      /* with --shard or --resume */
} Destination;

struct Plan {
    Log *log;
    Settings settings;
    Film film;
    OutputNeeds needs;
    LIST(Destination) destinations;
    const char *dependencies; /* the text of --depfile */
    char renderer[RENDERER_SIZE];
};

static inline bool is_sequence(const Destination *destination) {
    return destination->pattern.digits > 0;
}
static inline bool is_resuming(const Plan *plan) { return plan->settings.resume == SWITCH_ON; }
static inline bool keeps_files(const Plan *plan) { return plan->settings.no_clobber == SWITCH_ON; }
static inline bool is_sheet(const Plan *plan) { return plan->settings.sheet.width > 0; }
static inline bool is_discarded(const Destination *destination) {
    return same(destination->format->name, "null");
}
/* NULL if it has no sound. The first shard carries all of it, to be encoded in one piece. */
static inline const SoundSetup *sound_of(const Destination *destination) {
    const bool carries = destination->sound.codec && destination->plan->settings.shard <= 1;
    return carries ? &destination->sound : NULL;
}
