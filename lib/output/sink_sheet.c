#include "output/sink_sheet.h"

#include "decode/font.h"
#include "output/format_sinks.h"

#include <math.h>
#include <stdio.h>

#define LABEL_FONT "DejaVu Sans Mono,monospace"
enum { LEAST_FONT_SIZE = 9, CELL_HEIGHTS_AN_EM = 14 };

typedef struct {
    Sink sink;
    Sink *inner;
    Font *font;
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
static bool label_cell(Font *font, const Picture *cell, double seconds) {
    const long long hundredths = llround(fabs(seconds) * 100);
    char text[32];
    snprintf(text, sizeof text, "%s%lld.%02llds", seconds < 0 ? "-" : "", hundredths / 100,
             hundredths % 100);
    Lettering label;
    if (!font_draw(font, text, &label)) return false;
    const int margin = label.height / 6, top = cell->height - label.height;
    for (int y = MAX(top, 0); y < cell->height; y++) {
        const uint8_t *row = label.coverage + (y - top) * label.width;
        for (int x = 0; x < MIN(label.width + 2 * margin, cell->width); x++) {
            const bool is_text = x >= margin && x < margin + label.width;
            paint(cell, x, y, is_text ? (float)row[x - margin] / 255 : 0, 1);
        }
    }
    free(label.coverage);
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
    const int font_size = destination->plan->film.height / CELL_HEIGHTS_AN_EM;
    sheet->font = font_open(sink->log, LABEL_FONT, MAX(font_size, LEAST_FONT_SIZE));
    if (!sheet->font) return false;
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
        return label_cell(sheet->font, &cell,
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
    font_close(sheet->font);
    free(sheet->strip.top);
}

const SinkKind sheet_sink = {.size = sizeof(SheetSink),
                             .open = open_sheet,
                             .write = write_sheet,
                             .finish = finish_sheet,
                             .close = close_sheet};
