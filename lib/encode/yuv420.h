/* The conversion that nearly every video needs: 8-bit RGBA of even size to BT.709 yuv420p, with
 * chroma sited left. It gives swscale's accurate result, several times sooner. */
#pragma once

#include "base/picture.h"

#include <libavutil/frame.h>

void yuv420_convert(const Picture *picture, AVFrame *frame);
