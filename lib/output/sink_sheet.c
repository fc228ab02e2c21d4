#include "output/sink_sheet.h"

#include "output/format_sinks.h"
#include "output/stamp.h"

#include <math.h>

enum { LEAST_FONT_SIZE = 9, CELL_HEIGHTS_AN_EM = 14 };

typedef struct {
    Sink sink;
    Sink *inner;
    Arena arena;
    const Typeset *characters;
    Picture strip; /* one row of cells, or all of them for a format that needs whole pictures */
    int strip_top; /* the sheet's row at which the strip starts */
} SheetSink;

static void paint(const Picture *picture, int x, int y, float grey, float alpha) {
    uint8_t *pixel = picture_row(picture, y) + pixel_size(picture->type) * (size_t)x;
    const float colour[4] = {grey, grey, grey, alpha};
    if (picture->type == PIXELS_F32)
        memcpy(pixel, colour, sizeof colour);
    else
        for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)lroundf(colour[i] * 255);
}

static void clear_strip(const SheetSink *sheet) {
    const float alpha = sheet->sink.destination->plan->film.alpha ? 0 : 1;
    for (int y = 0; y < sheet->strip.height; y++)
        for (int x = 0; x < sheet->strip.width; x++) paint(&sheet->strip, x, y, 0, alpha);
}

/* White on a black tab, in the cell's bottom left corner. */
static bool label_cell(const SheetSink *sheet, const Picture *cell, double seconds) {
    const int em = MAX(cell->height / CELL_HEIGHTS_AN_EM, LEAST_FONT_SIZE);
    Stamp stamp;
    if (!stamp_draw(sheet->sink.log, sheet->characters, seconds, em, &stamp)) return false;
    const int top = cell->height - stamp.size.height;
    for (int y = MAX(top, 0); y < cell->height; y++) {
        const uint8_t *row = stamp.coverage + (ptrdiff_t)(y - top) * stamp.size.width;
        for (int x = 0; x < MIN(stamp.size.width, cell->width); x++)
            paint(cell, x, y, (float)row[x] / 255, 1);
    }
    free(stamp.coverage);
    return true;
}

static bool open_sheet(Sink *sink) {
    SheetSink *sheet = (SheetSink *)sink;
    const Destination *destination = sink->destination;
    const PixelType type = rendition_type(destination->rendition);
    const int rows =
        destination->encoder.codec ? destination->height : destination->plan->film.height;
    const size_t row_size = pixel_size(type) * (size_t)destination->width;
    sheet->strip = (Picture){destination->width, rows, type,
                             allocate(sink->log, (size_t)rows, row_size), (ptrdiff_t)row_size};
    if (!sheet->strip.top) return false;
    clear_strip(sheet);
    sheet->arena.log = sink->log;
    sheet->characters = stamp_characters(&sheet->arena);
    if (!sheet->characters) return false;
    sheet->inner = sink_open(format_sink(destination->format), destination);
    return sheet->inner;
}

static bool send_strip(SheetSink *sheet) {
    const Band band = {.rows = sheet->strip, .first_row = sheet->strip_top};
    if (!sheet->inner->kind->write(sheet->inner, 0, &band)) return false;
    sheet->strip_top += sheet->strip.height;
    clear_strip(sheet);
    return true;
}

static bool write_sheet(Sink *sink, int lane, const Band *band) {
    (void)lane;
    SheetSink *sheet = (SheetSink *)sink;
    const Plan *plan = sink->destination->plan;
    const Film *film = &plan->film;
    const int columns = plan->settings.sheet.width;
    const int top = (int)(band->place / columns) * film->height;
    if (top >= sheet->strip_top + sheet->strip.height && !send_strip(sheet)) return false;

    const size_t row_size = pixel_size(band->rows.type) * (size_t)film->width;
    const Picture cell = {film->width, film->height, band->rows.type,
                          picture_row(&sheet->strip, top - sheet->strip_top) +
                              row_size * (size_t)(band->place % columns),
                          sheet->strip.stride};
    for (int row = 0; row < band->rows.height; row++)
        memcpy(picture_row(&cell, band->first_row + row), picture_row(&band->rows, row), row_size);
    if (ends_picture(band, film->height)) {
        const Rational frame = whole(frame_number(sink, band->place));
        return label_cell(sheet, &cell,
                          ratio_value(ratio_add(film->start, ratio_mul(frame, film->step))));
    }
    return true;
}

static bool finish_sheet(Sink *sink) {
    SheetSink *sheet = (SheetSink *)sink;
    while (sheet->strip_top < sink->destination->height)
        if (!send_strip(sheet)) return false;
    /* The picture is whole, and its file is now ours to publish. */
    sink->file = sheet->inner->file;
    sheet->inner->file = NULL;
    return true;
}

static void close_sheet(Sink *sink) {
    SheetSink *sheet = (SheetSink *)sink;
    sink_close(sheet->inner);
    arena_free(&sheet->arena);
    free(sheet->strip.top);
}

const SinkKind sheet_sink = {.size = sizeof(SheetSink),
                             .open = open_sheet,
                             .write = write_sheet,
                             .finish = finish_sheet,
                             .close = close_sheet};
