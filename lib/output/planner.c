/* Which frames go to which output, and whether each output can do what is asked of it. */
#include "output/plan.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "output/sink.h"

#include <inttypes.h>
#include <stdio.h>

enum { GIF_FASTEST_FPS = 50, GIF_LONGEST_DELAY = 655 };

static bool is_single_picture(const Destination *target) {
    return format_is(target->format, FORMAT_STILL) && !is_sequence(target);
}

static FrameList frame_at_time(Arena *arena, const Plan *plan) {
    const int64_t frame = ratio_floor(ratio_div(plan->settings.time, plan->film.step));
    if (frame < 0) reject(arena, SV_USAGE, "--time cannot be negative; use --start for that");
    if (frame >= LIMIT_FRAMES)
        reject(arena, SV_INPUT, "--time is past the limit of %d frames", LIMIT_FRAMES);
    return frames_run(arena, frame, 1);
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
        return frame_at_time(arena, plan);
    }
    const FrameList frames = settings->frames
                                 ? frames_parse(arena, settings->frames, plan->film.step)
                                 : frames_run(arena, 0, plan->film.frames);
    if (is_sheet(plan))
        return evenly_spaced(arena, frames,
                             (int64_t)settings->sheet.width * settings->sheet.height);
    bool only_stills = !settings->frames;
    EACH (target, plan->targets) only_stills &= is_single_picture(target);
    return only_stills ? frames_run(arena, 0, 1) : frames;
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

static void size_sheet(Arena *arena, Destination *target) {
    const Size grid = target->plan->settings.sheet;
    if (!is_single_picture(target) && !word_in(target->format->name, "raw|hash|null"))
        reject(arena, SV_USAGE, "--sheet makes one picture, which %s is not; name a %s file",
               shown_name(target->name), words_in_prose(arena, format_names(arena, FORMAT_STILL)));
    const int64_t width = (int64_t)target->width * grid.width;
    const int64_t height = (int64_t)target->height * grid.height;
    if (MAX(width, height) > LIMIT_OUTPUT_SIDE || width * target->height > LIMIT_FRAME_PIXELS)
        reject(arena, SV_INPUT,
               "a sheet of %" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and %d a "
               "row of cells; --size sets the size of a cell",
               width, height, LIMIT_OUTPUT_SIDE, LIMIT_FRAME_PIXELS);
    target->width = (int)width;
    target->height = (int)height;
}

static void assign_frames(Arena *arena, Destination *target) {
    const Plan *plan = target->plan;
    target->width = plan->film.width;
    target->height = plan->film.height;
    target->first_place = plan->needs.first_place;
    target->count = format_is(target->format, FORMAT_SOUND) ? 0 : plan->needs.count;
    if (is_sheet(plan)) {
        size_sheet(arena, target);
    } else if (is_single_picture(target) && !plan->settings.frames) {
        target->count = 1;
    } else if (is_single_picture(target) && !target->is_stream && target->count > 1) {
        reject(arena, SV_USAGE,
               "%s holds one picture, but --frames names %" PRId64
               "; for a sequence write %s%s%%04d.%s",
               target->name, target->count, path_folder(arena, target->name),
               path_stem(arena, target->name), target->format->name);
    }
    if (target->format->codecs && (int64_t)target->width * target->height > LIMIT_FRAME_PIXELS)
        reject(arena, SV_INPUT,
               "%dx%d is past the limit of %d pixels for %s; png has no such limit", target->width,
               target->height, LIMIT_FRAME_PIXELS, target->format->name);
}

static void check_splitting(Arena *arena, const Destination *target) {
    const Plan *plan = target->plan;
    const Format *format = target->format;
    const char *videos = words_in_prose(arena, format_names(arena, FORMAT_VIDEO));
    const bool in_parts = format_is(format, FORMAT_VIDEO) || is_sequence(target);
    if (plan->settings.shards &&
        (is_sheet(plan) || !(in_parts || format_is(format, FORMAT_STDOUT))))
        reject(arena, SV_USAGE, "--shard cannot split %s; write a numbered sequence, or %s",
               shown_name(target->name), videos);
    if (!is_resuming(plan) || format->sink == &null_sink) return;
    if (target->is_stream || is_sheet(plan) || !format_is(format, FORMAT_VIDEO | FORMAT_STILL))
        reject(arena, SV_USAGE,
               "--resume cannot carry on %s; write a numbered sequence, or a file of %s",
               shown_name(target->name), videos);
}

static void check_rate(Arena *arena, const Destination *target) {
    const double fps = ratio_value(target->plan->film.fps);
    if (same(target->format->name, "gif") && (fps > GIF_FASTEST_FPS || fps * GIF_LONGEST_DELAY < 1))
        reject(arena, SV_USAGE,
               "a GIF cannot play at %.4g frames a second; give --fps 50, 25, 20 or 10, or write "
               "webp or apng",
               fps);
}

static void choose_sound(Arena *arena, Destination *target) {
    const Plan *plan = target->plan;
    const bool has_sound = plan->film.sample_rate > 0;
    const bool contiguous = frames_are_contiguous(plan->needs.frames);
    if (format_is(target->format, FORMAT_SOUND) && !(has_sound && contiguous))
        reject(arena, SV_USAGE, "there is no sound for %s: %s", shown_name(target->name),
               has_sound ? "--frames must name one unbroken run"
                         : "the shader makes none, and no --audio is given");
    /* The first shard carries all of the sound, so that it is encoded in one piece. */
    if (!has_sound || !contiguous || !target->format->sound_codecs || plan->settings.shard > 1)
        return;
    const AVCodec *video = target->encoding.codec;
    const bool for_editing = same(target->format->name, "mov") && video &&
                             (video->id == AV_CODEC_ID_PRORES || video->id == AV_CODEC_ID_FFV1);
    const char *names = for_editing ? "pcm_s16le" : target->format->sound_codecs;
    const Strings encoders = text_split(arena, names, '|');
    EACH (name, encoders)
        if (!target->sound_codec) target->sound_codec = avcodec_find_encoder_by_name(*name);
    if (!target->sound_codec)
        reject(arena, SV_USAGE, "sound in %s needs %s, which this FFmpeg lacks; try --no-audio",
               target->format->name, words_in_prose(arena, names));
}

static bool would_replace(const Destination *target, const char *input) {
    if (!is_sequence(target)) return !target->is_stream && paths_are_one_file(target->name, input);
    const char *before = target->pattern.before;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", (int)(path_name(before) - before), before,
             path_name(input));
    const int64_t number = pattern_match(&target->pattern, path);
    return number >= 0 && frames_include(target->plan->needs.frames, number) &&
           paths_are_one_file(path, input);
}

static void protect_inputs(Arena *arena, const Plan *plan) {
    if (!plan->film.inputs) return;
    const char *depfile = plan->settings.depfile;
    EACH (input, plan->film.inputs->files) {
        bool replaced = depfile && paths_are_one_file(depfile, input->path);
        EACH (target, plan->targets) replaced |= would_replace(target, input->path);
        if (replaced && input->on_disk)
            reject(arena, SV_USAGE,
                   "%s is an input, so it cannot be an output; choose another name", input->path);
    }
}

/* Stored work holds this hash, so what goes into it never changes for a given job. */
static void name_job(Arena *arena, Destination *target) {
    const Plan *plan = target->plan;
    const EncoderSetup *encoding = &target->encoding;
    Builder text = {0};
    append_format(arena, &text, "%s\n%dx%d depth %d dither %d alpha %d\n",
                  plan->film.identity ? plan->film.identity : "", target->width, target->height,
                  target->depth, target->dither, plan->film.alpha);
    if (encoding->codec)
        append_format(arena, &text, "%s %s %s\n", encoding->codec->name,
                      av_get_pix_fmt_name(encoding->pixels),
                      encoding->transfer == TRANSFER_BT709 ? "bt709" : "srgb");
    EACH (option, encoding->options)
        append_format(arena, &text, "%s=%s\n", option->key, option->value);
    if (is_given(plan->settings.time))
        append_format(arena, &text, "time %" PRId64 "/%" PRId64 "\n", plan->settings.time.num,
                      plan->settings.time.den);
    if (!is_sequence(target))
        EACH (run, plan->needs.frames)
            append_format(arena, &text, "frames %" PRId64 " %" PRId64 " %" PRId64 "\n", run->first,
                          run->count, run->step);
    if (!digest_text(arena->log, built(&text), target->job)) arena_escape(arena);
}

static void sum_needs(Plan *plan) {
    OutputNeeds *needs = &plan->needs;
    needs->count = 0;
    EACH (target, plan->targets) {
        if (!target->count) continue;
        needs->count = MAX(needs->count, target->count);
        if (target->depth > 8 || target->dither) needs->type = PIXELS_F32;
        needs->unclamped |= target->depth == 32 || same(target->format->name, "exr");
        needs->whole_frames |= target->format->codecs && !is_sheet(plan);
    }
}

void plan_outputs(Arena *arena, Plan *plan) {
    plan_names(arena, plan);
    EACH (target, plan->targets) {
        check_splitting(arena, target);
        check_rate(arena, target);
    }
    plan->needs.frames = choose_frames(arena, plan);
    choose_shard(arena, plan);
    EACH (target, plan->targets) assign_frames(arena, target);
    protect_inputs(arena, plan);
    plan_codecs(arena, plan);
    EACH (target, plan->targets) {
        choose_sound(arena, target);
        if (plan->settings.shards || is_resuming(plan)) name_job(arena, target);
    }
    sum_needs(plan);
    if (plan->settings.depfile) plan->dependencies = plan_depfile(arena, plan);
}
