/* Our conversion to yuv420p, against swscale's. */
#include "encode/yuv420.h"

#include <libavutil/opt.h>
#include <libswscale/swscale.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static AVFrame *new_frame(const Picture *picture) {
    AVFrame *frame = av_frame_alloc();
    frame->format = AV_PIX_FMT_YUV420P;
    frame->width = picture->width;
    frame->height = picture->height;
    assert_int_equal(av_frame_get_buffer(frame, 0), 0);
    return frame;
}

static AVFrame *by_swscale(const Picture *picture) {
    struct SwsContext *scaler = sws_alloc_context();
    av_opt_set_int(scaler, "srcw", picture->width, 0);
    av_opt_set_int(scaler, "dstw", picture->width, 0);
    av_opt_set_int(scaler, "srch", picture->height, 0);
    av_opt_set_int(scaler, "dsth", picture->height, 0);
    av_opt_set_int(scaler, "src_format", AV_PIX_FMT_RGBA, 0);
    av_opt_set_int(scaler, "dst_format", AV_PIX_FMT_YUV420P, 0);
    av_opt_set_int(scaler, "sws_flags",
                   SWS_BILINEAR | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INP, 0);
    av_opt_set_int(scaler, "dst_h_chr_pos", 0, 0);
    av_opt_set_int(scaler, "dst_v_chr_pos", 128, 0);
    assert_true(sws_init_context(scaler, NULL, NULL) >= 0);
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(scaler, matrix, 1, matrix, 0, 0, 1 << 16, 1 << 16);
    AVFrame *frame = new_frame(picture);
    sws_scale(scaler, (const uint8_t *const[4]){picture->top}, (const int[4]){(int)picture->stride},
              0, picture->height, frame->data, frame->linesize);
    sws_freeContext(scaler);
    return frame;
}

static void compare_at(int width, int height) {
    enum { READ_AHEAD = 64 };
    const size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *memory = calloc(size + READ_AHEAD, 1);
    uint32_t seed = 1;
    for (size_t i = 0; i < size; i++) {
        seed = seed * 1664525 + 1013904223;
        /* Half of the rows have only the purest colours. */
        memory[i] = (uint8_t)(i < size / 2 ? seed >> 24 : (seed >> 31) * 255);
    }
    const Picture picture = picture_bottom_up(memory, width, height, PIXELS_U8);
    AVFrame *want = by_swscale(&picture), *got = new_frame(&picture);
    yuv420_convert(&picture, got);
    for (int plane = 0; plane < 3; plane++)
        for (int y = 0; y < height >> (plane > 0); y++)
            assert_memory_equal(got->data[plane] + y * got->linesize[plane],
                                want->data[plane] + y * want->linesize[plane],
                                width >> (plane > 0));
    av_frame_free(&want);
    av_frame_free(&got);
    free(memory);
}

static void every_sample_is_swscales(void **state) {
    compare_at(16, 16);
    compare_at(70, 38);
    compare_at(4200, 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_sample_is_swscales)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
