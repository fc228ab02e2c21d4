/* Memory for decoded pictures, and turning them upright. */
#pragma once

#include "base/log.h"
#include "base/picture.h"

/* How a stored picture is shown: transposed first, then flipped. */
typedef struct {
    bool transpose, flip_x, flip_y;
} Orientation;

/* From the value of EXIF's orientation tag. */
Orientation orientation_from_tag(long tag);
/* From a block of EXIF data, which starts with a TIFF header. With no such tag, `orientation`
 * stays. */
bool orientation_from_exif(Log *log, const uint8_t *exif, size_t size, Orientation *orientation);
/* From a display matrix of nine 32-bit numbers, to the nearest quarter turn. */
Orientation orientation_from_matrix(const uint8_t *matrix);

/* A picture with packed rows, whose memory is used again for the next. Starts zeroed. */
typedef struct {
    Picture picture;
    size_t capacity;
    Orientation orientation;
} Canvas;

bool canvas_prepare(Log *log, Canvas *canvas, int width, int height, PixelType type);
int canvas_upright_width(const Canvas *canvas);
int canvas_upright_height(const Canvas *canvas);
/* The picture upright and at this size, drawn on `spare` if it must change. NULL on failure. */
const Picture *canvas_upright(Log *log, const Canvas *canvas, Canvas *spare, int width, int height);
void canvas_free(Canvas *canvas);
