#include "decode/timecode.h"

#include "base/text.h"

#include <libavutil/timecode.h>
#include <math.h>

enum { FASTEST_FPS = 255 }; /* a MOV has one byte for it */
enum { SECONDS_IN_A_DAY = 24 * 60 * 60, DROPPED_IN_A_DAY = 2592 };

/* A timecode counts whole frames in a second: 30 at 29.97 fps. */
static int frames_in_a_second(Rational fps) {
    return ratio_value(fps) < FASTEST_FPS ? (int)lround(ratio_value(fps)) : 0;
}

const char *timecode_after(Arena *arena, const char *text, Rational fps, Rational time,
                           Rational new_fps) {
    const int base = frames_in_a_second(fps), new_base = frames_in_a_second(new_fps);
    AVTimecode code;
    if (!text || !base || !new_base ||
        av_timecode_init_from_string(&code, (AVRational){base, 1}, text, NULL) < 0)
        return NULL;
    const bool drops = code.flags & AV_TIMECODE_FLAG_DROPFRAME;
    const int64_t day =
        (int64_t)base * SECONDS_IN_A_DAY - (drops ? base / 30 * DROPPED_IN_A_DAY : 0);
    const int64_t frame = (code.start + ratio_floor(ratio_mul(time, fps))) % day;
    code.start = (int)(frame < 0 ? frame + day : frame);
    char label[AV_TIMECODE_STR_SIZE];
    av_timecode_make_string(&code, label, 0);

    const int clock = (int)strlen("01:02:03");
    const bool still_drops = drops && new_fps.den == 1001 && new_base % 30 == 0;
    return text_format(arena, "%.*s%c%02ld", clock, label, still_drops ? ';' : ':',
                       strtol(label + clock + 1, NULL, 10) * new_base / base);
}
