#include "output/format_sinks.h"

#include "output/sink_raw.h"
#include "output/sink_spooled.h"
#include "output/sink_stills.h"
#include "output/sink_video.h"
#include "output/sink_wav.h"

/* The formats whose traits do not tell how they are written. */
static const struct {
    const char *format;
    const SinkKind *sink;
} own_sinks[] = {
    {"gif", &spooled_sink}, {"raw", &raw_sink}, {"hash", &hash_sink}, {"null", &null_sink}};

const SinkKind *format_sink(const Format *format) {
    for (int i = 0; i < COUNT(own_sinks); i++)
        if (same(format->name, own_sinks[i].format)) return own_sinks[i].sink;
    if (format_is(format, FORMAT_STILL)) return &stills_sink;
    return format_is(format, FORMAT_SOUND) ? &wav_sink : &video_sink;
}
