#include "output/planner.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "decode/ffmpeg.h"
#include "decode/timecode.h"
#include "encode/codecs.h"
#include "encode/libav.h"
#include "encode/rehearsal.h"
#include "encode/sound_codec.h"
#include "output/depfile.h"
#include "output/format_sinks.h"
#include "output/names.h"
#include "output/open_end.h"
#include "output/sink_sheet.h"
#include "output/sink_spooled.h"

#include <inttypes.h>
#include <stdio.h>

enum { GIF_FASTEST_FPS = 50, GIF_LONGEST_DELAY = 655 };

static bool is_single_picture(const Destination *destination) {
    return format_is(destination->format, FORMAT_STILL) && !is_sequence(destination);
}

static FrameList evenly_spaced(Arena *arena, FrameList among, int64_t cells) {
    const int64_t total = frames_count(among), count = MIN(cells, total);
    FrameList frames = {0};
    for (int64_t cell = 0; cell < count; cell++)
        PUSH(arena, frames, (FrameRun){frames_at(among, cell * total / count), 1, 1});
    return frames;
}

static FrameList choose_frames(Arena *arena, const Plan *plan) {
    const Settings *settings = &plan->settings;
    if (is_given(settings->time)) {
        if (settings->frames || is_sheet(plan))
            reject(arena, SV_USAGE, "--time picks one moment, so it cannot go with %s",
                   settings->frames ? "--frames" : "--sheet");
        return frames_at_time(arena, settings->time, plan->film.step);
    }
    const FilmLength film = {plan->film.step, plan->film.frames, plan->film.is_open_ended};
    const FrameList frames = frames_parse(arena, settings->frames ? settings->frames : "0-", film);
    if (is_sheet(plan))
        return evenly_spaced(arena, frames,
                             (int64_t)settings->sheet.width * settings->sheet.height);
    bool only_stills = !settings->frames;
    EACH (destination, plan->destinations) only_stills &= is_single_picture(destination);
    if (only_stills) return frames_run(arena, 0, 1);
    return settings->test_case && !settings->frames
               ? frames_first_middle_last(arena, plan->film.frames)
               : frames;
}

static void choose_shard(Arena *arena, Plan *plan) {
    const int64_t total = frames_count(plan->needs.frames);
    const int shards = MAX(plan->settings.shards, 1), shard = MAX(plan->settings.shard, 1);
    if (shards > total)
        reject(arena, SV_USAGE, "--shard: %d shards are more than the %" PRId64 " frames to render",
               shards, total);
    plan->needs.first_place = total * (shard - 1) / shards;
    plan->needs.count = total * shard / shards - plan->needs.first_place;
}

static void size_sheet(Arena *arena, Destination *destination) {
    const Size grid = destination->plan->settings.sheet;
    if (!is_single_picture(destination) && !word_in(destination->format->name, "raw|hash|null"))
        reject(arena, SV_USAGE, "--sheet makes one picture, which %s is not; name a %s file",
               shown_name(destination->name),
               words_in_prose(arena, format_names(arena, FORMAT_STILL)));
    const int64_t width = (int64_t)destination->width * grid.width;
    const int64_t height = (int64_t)destination->height * grid.height;
    settings_blame(arena->log, &destination->plan->settings, "size");
    if (MAX(width, height) > LIMIT_OUTPUT_SIDE || width * destination->height > LIMIT_FRAME_PIXELS)
        reject(arena, SV_INPUT,
               "a sheet of %" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and %d a "
               "row of cells; --size sets the size of a cell",
               width, height, LIMIT_OUTPUT_SIDE, LIMIT_FRAME_PIXELS);
    destination->width = (int)width;
    destination->height = (int)height;
}

static void assign_frames(Arena *arena, Destination *destination) {
    const Plan *plan = destination->plan;
    destination->width = plan->film.width;
    destination->height = plan->film.height;
    destination->first_place = plan->needs.first_place;
    destination->count = format_is(destination->format, FORMAT_SOUND) ? 0 : plan->needs.count;
    if (is_sheet(plan)) {
        size_sheet(arena, destination);
    } else if (is_single_picture(destination) && !plan->settings.frames) {
        destination->count = 1;
    } else if (is_single_picture(destination) && !destination->is_stream &&
               destination->count > 1) {
        reject(arena, SV_USAGE,
               "%s holds one picture, but --frames names %" PRId64
               "; for a sequence write %s%s%%04d.%s",
               destination->name, destination->count, path_folder(arena, destination->name),
               path_stem(arena, destination->name), destination->format->name);
    }
    settings_blame(arena->log, &plan->settings, "size");
    if (destination->format->codecs &&
        (int64_t)destination->width * destination->height > LIMIT_FRAME_PIXELS)
        reject(
            arena, SV_INPUT, "%dx%d is past the limit of %d pixels for %s; png has no such limit",
            destination->width, destination->height, LIMIT_FRAME_PIXELS, destination->format->name);
    log_blame(arena->log, NULL);
}

static void check_splitting(Arena *arena, const Destination *destination) {
    const Plan *plan = destination->plan;
    const Format *format = destination->format;
    const char *videos = words_in_prose(arena, format_names(arena, FORMAT_VIDEO));
    const bool in_parts = format_is(format, FORMAT_VIDEO) || is_sequence(destination);
    if (plan->settings.shards &&
        (is_sheet(plan) || !(in_parts || format_is(format, FORMAT_STDOUT))))
        reject(arena, SV_USAGE, "--shard cannot split %s; write a numbered sequence, or %s",
               shown_name(destination->name), videos);
    if (!is_resuming(plan) || is_discarded(destination)) return;
    if (destination->is_stream || is_sheet(plan) || !format_is(format, FORMAT_VIDEO | FORMAT_STILL))
        reject(arena, SV_USAGE,
               "--resume cannot carry on %s; write a numbered sequence, or a file of %s",
               shown_name(destination->name), videos);
}

static void check_rate(Arena *arena, const Destination *destination) {
    const double fps = ratio_value(destination->plan->film.fps);
    if (!same(destination->format->name, "gif") || is_given(destination->plan->settings.time) ||
        (fps <= GIF_FASTEST_FPS && fps * GIF_LONGEST_DELAY >= 1))
        return;
    settings_blame(arena->log, &destination->plan->settings, "fps");
    reject(arena, SV_USAGE,
           "a GIF cannot play at %.4g frames a second; give --fps 50, 25, 20 or 10, or write "
           "webp or apng",
           fps);
}

/* For the formats that we write ourselves. */
static int own_depth(const Destination *destination) {
    const int asked = destination->plan->settings.depth;
    return asked <= 8 ? 8 : asked <= 16 || same(destination->format->name, "png") ? 16 : 32;
}

static void choose_encoder(Arena *arena, CodecChooser *chooser, Destination *destination) {
    const Film *film = &destination->plan->film;
    destination->encoder = (EncoderSetup){.name = destination->name,
                                          .format = destination->format,
                                          .width = destination->width,
                                          .height = destination->height,
                                          .fps = film->fps,
                                          .threads = film->threads,
                                          .dither = destination->dither};
    codecs_choose(chooser, &destination->encoder);
    const Plan *plan = destination->plan;
    if (destination->encoder.limit.bytes && (plan->settings.shards || is_resuming(plan)))
        reject(arena, SV_USAGE,
               "--max-size weighs the whole film at once, so it cannot go with %s; render to ffv1 "
               "that way, and fit that film as MEDIA",
               is_resuming(plan) ? "--resume" : "--shard");
    destination->depth = av_pix_fmt_desc_get(destination->encoder.pixels)->comp[0].depth;
    destination->dither = destination->encoder.dither;
}

static void choose_depths_and_encoders(Arena *arena, Plan *plan) {
    const Settings *settings = &plan->settings;
    CodecChooser *chooser = codecs_begin(arena, settings, plan->film.alpha);
    int deepest = 0;
    EACH (destination, plan->destinations) {
        destination->dither = settings->dither == SWITCH_ON;
        if (destination->format->codecs)
            choose_encoder(arena, chooser, destination);
        else if (destination->count)
            destination->depth = own_depth(destination);
        deepest = MAX(deepest, destination->depth);
    }
    codecs_end(chooser);
    if (deepest && deepest < settings->depth)
        reject(arena, SV_USAGE,
               "--depth %d: the outputs hold at most %d bits; h264, hevc, vp9, av1 and prores hold "
               "10, png and --codec ffv1 hold 16, and exr holds 32",
               settings->depth, deepest);
}

static void choose_sound(Arena *arena, Requests codecs, Destination *destination) {
    const Plan *plan = destination->plan;
    const bool has_sound = plan->film.sample_rate > 0;
    const bool contiguous = frames_are_contiguous(plan->needs.frames);
    if (format_is(destination->format, FORMAT_SOUND) && !(has_sound && contiguous))
        reject(arena, SV_USAGE, "there is no sound for %s: %s", shown_name(destination->name),
               has_sound ? "--frames must name one unbroken run"
                         : "the shader makes none, and no --audio is given");
    if (!destination->format->sound_codecs) return;
    SoundSetup sound = {.name = destination->name,
                        .format = destination->format,
                        .fps = plan->film.fps,
                        .first_frame = frames_at(plan->needs.frames, 0),
                        .frames = frames_count(plan->needs.frames),
                        .sample_rate = plan->film.sample_rate,
                        .read = plan->film.read_sound,
                        .context = plan->film.sound_context};
    sound_codec_choose(arena, codecs, destination->encoder.codec, &sound);
    if (has_sound && contiguous && !sound.codec)
        reject(arena, SV_USAGE, "sound in %s needs %s, which this FFmpeg lacks; try --no-audio",
               sound.format->name, words_in_prose(arena, sound.format->sound_codecs));
    if (has_sound && contiguous) destination->sound = sound;
}

static void choose_sounds(Arena *arena, Plan *plan) {
    Requests codecs = {0};
    requests_add(arena, &codecs, "audio-codec", plan->settings.audio_codecs);
    bool any = false;
    EACH (destination, plan->destinations) {
        choose_sound(arena, codecs, destination);
        any |= destination->sound.codec != NULL;
    }
    requests_check(arena, codecs);
    if (codecs.count && !any)
        warn(arena->log, SV_USAGE, "--audio-codec has no effect, since %s",
             plan->film.sample_rate ? "frames with gaps between them get no sound"
                                    : "the film has no sound");
}

static Rendition rendition_for(const Destination *destination) {
    if (destination->depth == 32 || same(destination->format->name, "exr") ||
        is_hdr(destination->encoder.transfer))
        return RENDITION_UNCLAMPED;
    return destination->depth > 8 || destination->dither ? RENDITION_FLOATS : RENDITION_BYTES;
}

/* A shard starts with its own first frame. Frames with gaps between them have no timecode. */
static const char *first_timecode(Arena *arena, const Destination *destination) {
    const Plan *plan = destination->plan;
    if (!format_is(destination->format, FORMAT_VIDEO) || !frames_are_contiguous(plan->needs.frames))
        return NULL;
    const Rational frame = whole(frames_at(plan->needs.frames, destination->first_place));
    return timecode_after(arena, plan->film.timecode, plan->film.fps,
                          ratio_div(frame, plan->film.fps), plan->film.fps);
}

static void rehearse(Arena *arena, Destination *destination) {
    if (destination->encoder.is_unusual && format_is(destination->format, FORMAT_VIDEO))
        rehearse_pictures(arena, &destination->encoder);
    if (destination->sound.is_unusual) rehearse_sound(arena, &destination->sound);
}

static void sum_needs(Plan *plan) {
    OutputNeeds *needs = &plan->needs;
    needs->count = 0;
    EACH (destination, plan->destinations) {
        if (!destination->count) continue;
        needs->count = MAX(needs->count, destination->count);
        destination->rendition = rendition_for(destination);
        needs->whole_frames |= destination->format->codecs && !is_sheet(plan);
    }
}

Plan *plan_outputs(Arena *arena, const Settings *settings, const Film *film) {
    ffmpeg_quiet();
    Plan *plan = NEW(arena, Plan);
    *plan = (Plan){.log = arena->log, .settings = *settings, .film = *film};
    plan_names(arena, plan);
    EACH (destination, plan->destinations) {
        check_splitting(arena, destination);
        check_rate(arena, destination);
    }
    plan->needs.frames = choose_frames(arena, plan);
    choose_shard(arena, plan);
    EACH (destination, plan->destinations) assign_frames(arena, destination);
    choose_depths_and_encoders(arena, plan);
    choose_sounds(arena, plan);
    EACH (destination, plan->destinations) {
        destination->encoder.timecode = first_timecode(arena, destination);
        rehearse(arena, destination);
        const bool is_laid_out = is_sheet(plan) && !is_discarded(destination);
        destination->sink = is_laid_out                        ? &sheet_sink
                            : destination->encoder.limit.bytes ? &spooled_sink
                                                               : format_sink(destination->format);
    }
    sum_needs(plan);
    plan_for_pipe(arena, plan);
    if (plan->settings.depfile) plan->dependencies = plan_depfile(arena, plan);
    return plan;
}
