#include "encode/yuv420.h"

#include <libavutil/opt.h>
#include <libswscale/swscale.h>

struct SwsContext *yuv420_open(int width, int height) {
    const struct {
        const char *name;
        int value;
    } options[] = {
        {"srcw", width},
        {"srch", height},
        {"src_format", AV_PIX_FMT_RGBA},
        {"dstw", width},
        {"dsth", height},
        {"dst_format", AV_PIX_FMT_YUV420P},
        {"sws_flags", SWS_BILINEAR | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INP},
        {"dst_h_chr_pos", 0},
        {"dst_v_chr_pos", 128}, /* left; the default is the centre */
    };
    struct SwsContext *scaler = sws_alloc_context();
    bool ok = scaler != NULL;
    for (int i = 0; ok && i < COUNT(options); i++)
        ok = av_opt_set_int(scaler, options[i].name, options[i].value, 0) >= 0;
    /* Left alone, it uses BT.601 whatever the frame is tagged. */
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709), unchanged = 1 << 16;
    if (ok && sws_init_context(scaler, NULL, NULL) >= 0 &&
        sws_setColorspaceDetails(scaler, matrix, 1, matrix, 0, 0, unchanged, unchanged) >= 0)
        return scaler;
    sws_freeContext(scaler);
    return NULL;
}

bool yuv420_convert(struct SwsContext *scaler, const Picture *picture, AVFrame *frame) {
    const uint8_t *const planes[4] = {picture->top};
    const int strides[4] = {(int)picture->stride};
    return sws_scale(scaler, planes, strides, 0, picture->height, frame->data, frame->linesize) > 0;
}

void yuv420_close(struct SwsContext *scaler) { sws_freeContext(scaler); }
