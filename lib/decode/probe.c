#include "base/bounds.h"
#include "base/path.h"
#include "base/text.h"
#include "decode/ending.h"
#include "decode/faults.h"
#include "decode/media.h"
#include "decode/playlist.h"
#include "decode/sequence.h"
#include "decode/still.h"
#include "decode/timeline.h"
#include "decode/to_rgba.h"

#include <libavutil/timecode.h>
#include <math.h>

typedef struct {
    Log *log;
    MediaInfo *info;
    Timeline *timeline;
    Decoder decoder;
    AVFrame *frame;
    Painter painter;
    Canvas canvas;
    void **timeline_memory;
    char timecode[AV_TIMECODE_STR_SIZE];
} Probe;

static void note_size(Probe *probe) {
    probe->info->width = canvas_upright_width(&probe->canvas);
    probe->info->height = canvas_upright_height(&probe->canvas);
}

/* Decoding all of a picture is the only way to know that it is whole. */
static bool probe_stills(Probe *probe, Rational fps) {
    MediaInfo *info = probe->info;
    const Strings files = info->sequence;
    if (!still_read(probe->log, files.count ? files.at[0] : info->name, &probe->canvas))
        return false;
    note_size(probe);
    info->kind = files.count ? MEDIA_VIDEO : MEDIA_IMAGE;
    info->fps = fps;
    info->frames = MAX(files.count, 1);
    info->duration = ratio_div(whole(info->frames), fps);
    return true;
}

static bool open_stream(Probe *probe, enum AVMediaType type) {
    return decoder_open(&probe->decoder, probe->log, probe->info->name, probe->timeline->format,
                        type, 1) &&
           decoder_first(&probe->decoder, probe->frame);
}

static bool probe_video(Probe *probe, AVFormatContext *file) {
    MediaInfo *info = probe->info;
    if (!open_stream(probe, AVMEDIA_TYPE_VIDEO) ||
        !paint_frame(&probe->painter, &probe->decoder, probe->frame, &probe->canvas) ||
        !timeline_scan(probe->log, info->name, file, probe->timeline, probe->timeline_memory))
        return false;
    note_size(probe);
    const char *timecode = container_timecode(file);
    if (timecode) snprintf(probe->timecode, sizeof probe->timecode, "%s", timecode);
    info->rate_varies = probe->timeline->timing == TIMING_VARIABLE;
    info->frames = probe->timeline->frames;
    info->fps = probe->timeline->fps;
    info->duration = probe->timeline->duration;
    info->kind = info->frames == 1 && !info->has_sound ? MEDIA_IMAGE : MEDIA_VIDEO;
    return true;
}

/* FFmpeg decodes the padding that ends an MP4's last packet. The length without it is in the tag
 * that iTunes writes, as its fourth number, or else in the track's header. */
static Rational stated_length(const AVFormatContext *file) {
    const AVStream *stream = container_stream(file, AVMEDIA_TYPE_AUDIO);
    const AVDictionaryEntry *gapless = av_dict_get(file->metadata, "iTunSMPB", NULL, 0);
    char *at = gapless ? gapless->value : NULL;
    int64_t samples = 0;
    for (int i = 0; at && i < 4; i++) samples = strtoll(at, &at, 16);
    if (samples > 0) return ratio(samples, MAX(stream->codecpar->sample_rate, 1));
    return ratio_mul(whole(MAX(stream->duration, 0)), stream_tick(stream));
}

/* Most headers count an encoder's padding or only estimate, so the samples themselves are counted.
 */
static bool probe_sound(Probe *probe, const AVFormatContext *file) {
    const double padding = 0.25; /* seconds; more than any encoder adds */
    MediaInfo *info = probe->info;
    if (!open_stream(probe, AVMEDIA_TYPE_AUDIO)) return false;
    info->kind = MEDIA_AUDIO;
    Decoded decoded = DECODED_FRAME;
    for (; decoded == DECODED_FRAME; decoded = decoder_next(&probe->decoder, probe->frame))
        info->duration =
            ratio_add(info->duration, ratio(probe->frame->nb_samples, probe->frame->sample_rate));
    if (decoded == DECODED_FAILURE) return false;
    if (container_is_mp4(file)) {
        const Rational stated = stated_length(file);
        const double excess = ratio_value(ratio_sub(info->duration, stated));
        if (stated.num && excess > 0 && excess < padding) info->duration = stated;
    }
    /* Other containers have had their length in bytes checked, and may have gaps in time. */
    if (!word_in(file->iformat->name, "mp3|flac") ||
        file->duration_estimation_method != AVFMT_DURATION_FROM_STREAM)
        return true;
    const double missing = (double)file->duration / AV_TIME_BASE - ratio_value(info->duration);
    if (missing > padding)
        return fail_cut_off(probe->log, info->name, "its sound is shorter than its header says");
    /* FLAC has no padding, and its reader drops a broken frame in silence. */
    if (missing > 0.001 && same(file->iformat->name, "flac")) warn_damaged(probe->log, info->name);
    return true;
}

static bool probe_contents(Probe *probe, AVFormatContext *file) {
    MediaInfo *info = probe->info;
    const AVStream *sound = container_stream(file, AVMEDIA_TYPE_AUDIO);
    info->sample_rate = sound ? sound->codecpar->sample_rate : 0;
    info->has_sound = info->sample_rate > 0;
    info->timeline = probe->timeline;
    if (container_stream(file, AVMEDIA_TYPE_VIDEO)) return probe_video(probe, file);
    if (sound) return probe_sound(probe, file);
    return fail(probe->log, SV_INPUT, "%s holds neither pictures nor sound", info->name);
}

static bool probe_streams(Probe *probe) {
    const char *path = probe->info->name;
    probe->frame = av_frame_alloc();
    if (!probe->frame) return fail_memory(probe->log);
    AVFormatContext *file = container_open(probe->log, path, probe->timeline->format);
    const bool ok = file && check_index(probe->log, path, file) && probe_contents(probe, file);
    avformat_close_input(&file);
    return ok;
}

/* The demuxers can open local files only, but pass over other entries in silence. */
static void check_playlist(Inputs *inputs, InputPath file) {
    if (inputs->confine)
        reject(inputs->arena, SV_INPUT,
               "%s is a playlist, which --confine does not allow; name the media file itself",
               file.path);
    if (strstr(input_text(inputs, file, LIMIT_SOURCE_MB), "://"))
        reject(inputs->arena, SV_INPUT,
               "%s names a URL, and shadervid never uses the network; download the media first",
               file.path);
}

static const AVInputFormat *admit_file(Inputs *inputs, InputPath file) {
    Log *log = inputs->arena->log;
    input_admit(inputs, file);
    /* FFmpeg does not know a plain list of URLs for a playlist, and would only say "unknown". */
    if (word_index(path_extension(file.path), "m3u|m3u8|pls") >= 0) check_playlist(inputs, file);
    const AVInputFormat *format =
        check_ending(log, file.path) ? container_format(log, file.path) : NULL;
    if (!format) arena_escape(inputs->arena);
    if (container_kind(format) != CONTAINER_PLAYLIST) return format;
    check_playlist(inputs, file);
    playlist_admit_members(inputs, file.path, input_text(inputs, file, LIMIT_SOURCE_MB));
    return format;
}

const MediaInfo *media_probe(Inputs *inputs, InputPath file, Rational sequence_fps) {
    Arena *arena = inputs->arena;
    MediaInfo *info = NEW(arena, MediaInfo);
    *info = (MediaInfo){.name = file.path,
                        .sequence = sequence_find(inputs, file),
                        .fps = sequence_fps,
                        .duration = whole(0),
                        .threads = inputs->threads};
    Probe probe = {.log = arena->log,
                   .info = info,
                   .timeline = NEW(arena, Timeline),
                   .timeline_memory = arena_defer(arena, free)};
    ContainerKind kind = CONTAINER_PICTURE;
    if (!info->sequence.count) {
        probe.timeline->format = admit_file(inputs, file);
        kind = container_kind(probe.timeline->format);
    }
    const bool ok = kind == CONTAINER_PNG || kind == CONTAINER_PICTURE
                        ? probe_stills(&probe, sequence_fps)
                        : probe_streams(&probe);
    painter_close(&probe.painter);
    canvas_free(&probe.canvas);
    av_frame_free(&probe.frame);
    decoder_close(&probe.decoder);
    if (!ok) arena_escape(arena);
    if (*probe.timecode) info->timecode = text_copy(arena, probe.timecode);
    info->nominal_fps =
        info->rate_varies ? timeline_nominal_rate(arena, info->timeline) : info->fps;
    return info;
}

const MediaInfo *media_paced(Arena *arena, const MediaInfo *info, Rational fps) {
    const double leeway = 0.02;
    if (!info->rate_varies || fabs(ratio_value(ratio_div(fps, info->nominal_fps)) - 1) > leeway)
        return info;
    const Timeline *timeline = timeline_paced(arena, info->timeline, fps);
    if (!timeline) return info;
    MediaInfo *paced = NEW(arena, MediaInfo);
    *paced = *info;
    paced->timeline = timeline;
    paced->rate_varies = false;
    paced->fps = paced->nominal_fps = fps;
    paced->frames = timeline->frames;
    paced->duration = timeline->duration;
    return paced;
}
