#include "output/sink_sheet.h"

#include "output/format_sinks.h"

#include <math.h>

enum { GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5, GLYPH_PITCH = 4, CELL_HEIGHTS_A_DOT = 90 };

/* Each octal digit is a row of three dots, from the top. */
static const char glyph_letters[] = "0123456789.-s";
static const unsigned glyphs[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757,
                                  071122, 075757, 075717, 000002, 000700, 003636};

typedef struct {
    Sink sink;
    Sink *inner;
    Picture strip; /* one row of cells, or all of them for a format that needs whole pictures */
    int strip_top; /* the sheet's row at which the strip starts */
} SheetSink;

static void paint(const Picture *picture, int x, int y, float grey, float alpha) {
    uint8_t *pixel = picture_row(picture, y) + pixel_size(picture->type) * (size_t)x;
    const float colour[4] = {grey, grey, grey, alpha};
    if (picture->type == PIXELS_F32)
        memcpy(pixel, colour, sizeof colour);
    else
        for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)(colour[i] * 255);
}

static void clear_strip(const SheetSink *sheet) {
    const float alpha = sheet->sink.destination->plan->film.alpha ? 0 : 1;
    for (int y = 0; y < sheet->strip.height; y++)
        for (int x = 0; x < sheet->strip.width; x++) paint(&sheet->strip, x, y, 0, alpha);
}

static bool is_inked(const char *text, int column, int row) {
    if (column < 0 || row < 0 || row >= GLYPH_HEIGHT || column % GLYPH_PITCH == GLYPH_WIDTH)
        return false;
    const char *letter = strchr(glyph_letters, text[column / GLYPH_PITCH]);
    const int bit = (GLYPH_HEIGHT - row) * GLYPH_WIDTH - 1 - column % GLYPH_PITCH;
    return glyphs[letter - glyph_letters] >> bit & 1;
}

/* White on a black tab, in the cell's bottom left corner. */
static void label_cell(const Picture *cell, double seconds) {
    const long long hundredths = llround(fabs(seconds) * 100);
    char text[32];
    const int length = snprintf(text, sizeof text, "%s%lld.%02llds", seconds < 0 ? "-" : "",
                                hundredths / 100, hundredths % 100);
    const int dot = 1 + cell->height / CELL_HEIGHTS_A_DOT;
    const int width = (length * GLYPH_PITCH + 1) * dot,
              top = cell->height - (GLYPH_HEIGHT + 2) * dot;
    for (int y = MAX(top, 0); y < cell->height; y++)
        for (int x = 0; x < MIN(width, cell->width); x++)
            paint(cell, x, y, is_inked(text, x / dot - 1, (y - top) / dot - 1), 1);
}

static bool open_sheet(Sink *sink) {
    SheetSink *sheet = (SheetSink *)sink;
    const Destination *destination = sink->destination;
    const PixelType type = destination->plan->needs.type;
    const int rows =
        destination->encoder.codec ? destination->height : destination->plan->film.height;
    const size_t row_size = pixel_size(type) * (size_t)destination->width;
    sheet->strip = (Picture){destination->width, rows, type,
                             allocate(sink->log, (size_t)rows, row_size), (ptrdiff_t)row_size};
    if (!sheet->strip.top) return false;
    clear_strip(sheet);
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
        const Rational frame = whole(frames_at(plan->needs.frames, band->place));
        label_cell(&cell, ratio_value(ratio_add(film->start, ratio_mul(frame, film->step))));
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
    free(sheet->strip.top);
}

const SinkKind sheet_sink = {.size = sizeof(SheetSink),
                             .open = open_sheet,
                             .write = write_sheet,
                             .finish = finish_sheet,
                             .close = close_sheet};
