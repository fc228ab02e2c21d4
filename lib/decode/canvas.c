#include "decode/canvas.h"

#include <libexif/exif-data.h>

Orientation orientation_from_tag(long tag) {
    return (Orientation){.transpose = tag >= 5 && tag <= 8,
                         .flip_x = tag == 2 || tag == 3 || tag == 6 || tag == 7,
                         .flip_y = tag == 3 || tag == 4 || tag == 7 || tag == 8};
}

bool orientation_from_exif(Log *log, const uint8_t *exif, size_t size, Orientation *orientation) {
    static const char mark[] = "Exif\0"; /* libexif wants the block as a JPEG holds it */
    uint8_t *block = allocate(log, sizeof mark + size, 1);
    ExifData *data = block ? exif_data_new() : NULL;
    const bool has_memory = data != NULL;
    if (has_memory) {
        memcpy(block, mark, sizeof mark);
        memcpy(block + sizeof mark, exif, size);
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
        exif_data_load_data(data, block, (unsigned)(sizeof mark + size));
        const ExifEntry *tag = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
        if (tag && tag->size >= 2)
            *orientation =
                orientation_from_tag(exif_get_short(tag->data, exif_data_get_byte_order(data)));
        exif_data_unref(data);
    }
    free(block);
    return has_memory || fail_memory(log);
}

/* The matrix sends (x, y) to (m[0] x + m[3] y, m[1] x + m[4] y). */
Orientation orientation_from_matrix(const uint8_t *matrix) {
    int32_t m[9];
    memcpy(m, matrix, sizeof m);
    if (llabs(m[1]) > llabs(m[0])) return (Orientation){true, m[3] < 0, m[1] < 0};
    return (Orientation){false, m[0] < 0, m[4] < 0};
}

bool canvas_prepare(Log *log, Canvas *canvas, int width, int height, PixelType type) {
    const size_t row = pixel_size(type) * (size_t)width, size = row * (size_t)height;
    if (size > canvas->capacity) {
        canvas_free(canvas);
        canvas->picture.top = allocate(log, size, 1);
        if (!canvas->picture.top) return false;
        canvas->capacity = size;
    }
    canvas->picture = (Picture){width, height, type, canvas->picture.top, (ptrdiff_t)row};
    canvas->orientation = (Orientation){0};
    return true;
}

int canvas_upright_width(const Canvas *canvas) {
    return canvas->orientation.transpose ? canvas->picture.height : canvas->picture.width;
}

int canvas_upright_height(const Canvas *canvas) {
    return canvas->orientation.transpose ? canvas->picture.width : canvas->picture.height;
}

/* Which of `count` stored pixels is nearest to pixel `index` of the `shown` ones. */
static int stored_index(int index, int shown, int count, bool flip) {
    const int nearest = shown == count ? index : (2 * index + 1) * count / (2 * shown);
    return flip ? count - 1 - nearest : nearest;
}

const Picture *canvas_upright(Log *log, const Canvas *canvas, Canvas *spare, int width,
                              int height) {
    const Picture *stored = &canvas->picture;
    const Orientation turn = canvas->orientation;
    const int columns = canvas_upright_width(canvas), rows = canvas_upright_height(canvas);
    if (!turn.transpose && !turn.flip_x && !turn.flip_y && columns == width && rows == height)
        return stored;
    if (!canvas_prepare(log, spare, width, height, stored->type)) return NULL;
    const ptrdiff_t size = (ptrdiff_t)pixel_size(stored->type);
    const ptrdiff_t across = turn.transpose ? stored->stride : size;
    const ptrdiff_t down = turn.transpose ? size : stored->stride;
    for (int y = 0; y < height; y++) {
        const uint8_t *from = stored->top + down * stored_index(y, height, rows, turn.flip_y);
        uint8_t *to = picture_row(&spare->picture, y);
        for (int x = 0; x < width; x++)
            memcpy(to + size * x, from + across * stored_index(x, width, columns, turn.flip_x),
                   (size_t)size);
    }
    return &spare->picture;
}

void canvas_free(Canvas *canvas) {
    free(canvas->picture.top);
    *canvas = (Canvas){0};
}
