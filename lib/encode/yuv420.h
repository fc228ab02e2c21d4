/* The conversion that nearly every video needs, by swscale: 8-bit RGBA of even size to BT.709
 * yuv420p, with chroma sited left. */
#pragma once

#include "base/picture.h"

#include <libavutil/frame.h>

/* The conversion may read this many bytes past the end of a row. */
enum { READ_AHEAD = 64 };

struct SwsContext *yuv420_open(int width, int height);
bool yuv420_convert(struct SwsContext *scaler, const Picture *picture, AVFrame *frame);
void yuv420_close(struct SwsContext *scaler);
