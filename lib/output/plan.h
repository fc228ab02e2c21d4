/* What each output is to be, worked out before any file is touched. */
#pragma once

#include "base/digest.h"
#include "base/pattern.h"
#include "encode/formats.h"
#include "output/outputs.h"

#include <libavcodec/avcodec.h>
#include <libavutil/pixdesc.h>

typedef struct {
    const char *key, *value;
} CodecOption;

typedef struct {
    const AVCodec *codec; /* NULL if FFmpeg does not encode the pictures */
    enum AVPixelFormat pixels;
    int width, height; /* with any padding */
    Transfer transfer;
    LIST(CodecOption) options; /* a later one replaces an earlier */
} EncoderSetup;

enum { RENDERER_SIZE = 256 };

typedef struct Plan Plan;

typedef struct {
    const Plan *plan;
    const Format *format;
    const char *name; /* the path; "-" for stdout; the pattern of a sequence */
    Pattern pattern;  /* has digits only for a sequence */
    bool is_stream;   /* stdout, a pipe or a device */
    int width, height;
    int depth;
    bool dither;
    int64_t first_place, count; /* the frames that it takes */
    EncoderSetup encoding;
    const AVCodec *sound_codec; /* NULL if it has no sound */
    char job[DIGEST_SIZE];      /* with --shard or --resume: what its pieces have in common */
} Destination;

struct Plan {
    Log *log;
    Settings settings;
    Film film;
    OutputNeeds needs;
    LIST(Destination) targets;
    const char *dependencies; /* the text of --depfile */
    char renderer[RENDERER_SIZE];
};

void plan_outputs(Arena *arena, Plan *plan);

/* The steps of planning, each in the file of its name. */
void plan_names(Arena *arena, Plan *plan);
void plan_codecs(Arena *arena, Plan *plan);
const char *plan_depfile(Arena *arena, const Plan *plan);

static inline bool is_sequence(const Destination *target) { return target->pattern.digits > 0; }
static inline bool is_resuming(const Plan *plan) { return plan->settings.resume == SWITCH_ON; }
static inline bool keeps_files(const Plan *plan) { return plan->settings.no_clobber == SWITCH_ON; }
static inline bool is_sheet(const Plan *plan) { return plan->settings.sheet.width > 0; }
/* How messages name an output. */
static inline const char *shown_name(const char *name) { return same(name, "-") ? "stdout" : name; }
