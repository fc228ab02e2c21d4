#include "decode/playhead.h"

#include "decode/faults.h"
#include "decode/fields.h"

/* A seek lands on a key frame, which may lie seconds back, so short jumps are decoded through. */
enum { SECONDS_WORTH_A_SEEK = 5, SEEK_ATTEMPTS = 4 };

static int64_t stamp_of(const Playhead *head, const AVFrame *frame, int64_t previous) {
    const int64_t stamp = frame_timestamp(frame);
    const bool counted = head->timeline->timing == TIMING_COUNTED || stamp == AV_NOPTS_VALUE;
    return counted ? previous + 1 : stamp;
}

static int64_t ticks_in(const Playhead *head, int seconds) {
    return ratio_ceil(ratio_div(whole(seconds), head->timeline->tick));
}

static bool advance(Playhead *head) {
    av_frame_unref(head->previous);
    if (head->is_placed) av_frame_move_ref(head->previous, head->frame);
    av_frame_unref(head->frame);
    av_frame_move_ref(head->frame, head->next);
    head->stamp = head->next_stamp;
    head->is_first = false;
    const Decoded decoded = decoder_next(&head->decoder, head->next);
    head->is_last = decoded != DECODED_FRAME;
    head->is_placed = decoded != DECODED_FAILURE;
    head->next_stamp = stamp_of(head, head->next, head->stamp);
    return head->is_placed;
}

static bool restart(Playhead *head) {
    if (head->decoder.pipe) return fail_cut_off(head->log, head->path, "it failed earlier");
    head->is_placed = false;
    if (!head->frame) head->frame = av_frame_alloc();
    if (!head->next) head->next = av_frame_alloc();
    if (!head->previous) head->previous = av_frame_alloc();
    if (!head->frame || !head->next || !head->previous) return fail_memory(head->log);
    if (!timeline_open(head->timeline, &head->decoder, head->log, head->path, AVMEDIA_TYPE_VIDEO,
                       head->threads) ||
        !decoder_first(&head->decoder, head->next))
        return false;
    head->first_stamp = head->next_stamp = stamp_of(head, head->next, -1);
    head->is_first = advance(head);
    return head->is_first;
}

/* Moves to some frame at or before `stamp`. An index goes by decoding order, so a seek can land
 * too late, and is then tried from further back. */
static bool seek(Playhead *head, int64_t stamp) {
    for (int attempt = 0; attempt < SEEK_ATTEMPTS; attempt++) {
        if (head->timeline->timing == TIMING_COUNTED ||
            !decoder_seek(&head->decoder, stamp - ticks_in(head, attempt * attempt)))
            return (attempt == 0 && stamp >= head->stamp) || restart(head);
        head->is_placed = false;
        const Decoded decoded = decoder_next(&head->decoder, head->next);
        if (decoded == DECODED_FAILURE) return false;
        head->next_stamp = stamp_of(head, head->next, stamp);
        if (decoded == DECODED_FRAME && head->next_stamp <= stamp) return advance(head);
    }
    return restart(head);
}

static bool move_to(Playhead *head, int64_t stamp) {
    if (!head->is_placed && !restart(head)) return false;
    const bool is_behind = stamp < head->stamp && !head->is_first;
    const bool is_far =
        !head->is_last && stamp - ticks_in(head, SECONDS_WORTH_A_SEEK) > head->next_stamp;
    if (head->timeline->pipe && is_behind)
        return fail(head->log, SV_USAGE,
                    "a picture of " PIPE_NAME
                    " is wanted that has gone by; save the video to a file");
    if (!head->timeline->pipe && (is_behind || is_far) && !seek(head, stamp)) return false;
    while (!head->is_last && head->next_stamp <= stamp)
        if (!advance(head)) return false;
    return true;
}

bool playhead_go_to(Playhead *head, int64_t stamp) {
    if (!move_to(head, stamp)) return false;
    if (head->previous->buf[0] || head->stamp <= head->first_stamp ||
        !is_interlaced(&head->decoder, head->frame))
        return true;
    return move_to(head, head->stamp - 1) && playhead_step(head);
}

bool playhead_step(Playhead *head) {
    if (!head->is_placed) return restart(head);
    return head->is_last || advance(head);
}

void playhead_close(Playhead *head) {
    av_frame_free(&head->frame);
    av_frame_free(&head->next);
    av_frame_free(&head->previous);
    decoder_close(&head->decoder);
}
