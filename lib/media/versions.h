/* What differs between the versions of FFmpeg that we build with. No other file tests one. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

/* A stream's 3x3 display matrix, or NULL. FFmpeg 6.1 moved it into the codec parameters. */
static inline const uint8_t *stream_display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
    const AVPacketSideData *data =
        av_packet_side_data_get(stream->codecpar->coded_side_data,
                                stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return data ? data->data : NULL;
#else
    return av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
}
