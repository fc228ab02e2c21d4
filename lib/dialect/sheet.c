#include "dialect/sheet.h"

#include "base/bounds.h"
#include "base/path.h"

#include <csv.h>

#define TIME_WORDS "time|time (s)|time [s]|time(s)|seconds"
#define FRAME_WORDS "frame|frames"

typedef struct {
    Sheet *sheet;
    SheetTotals *totals;
    int row;
    int clock;       /* the column of times */
    int empty_cells; /* since the last that was not */
    LIST(int) cells; /* of this row, as offsets; -1 is an empty one */
} Scan;

void reject_row(const Sheet *sheet, int row, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(sheet->arena, format, args);
    va_end(args);
    reject(sheet->arena, SV_INPUT, "%s, row %d: %s", sheet->path, row, problem);
}

static const char *cell_text(const Scan *scan, int column) {
    const int offset = column < scan->cells.count ? scan->cells.at[column] : -1;
    return offset < 0 ? "" : scan->sheet->texts.at + offset;
}

static void on_cell(void *bytes, size_t size, void *context) {
    Scan *scan = context;
    Sheet *sheet = scan->sheet;
    const char *text = bytes;
    for (; size && *text == ' '; size--) text++;
    while (size && text[size - 1] == ' ') size--;
    if (!size) {
        scan->empty_cells++;
        return;
    }
    if (scan->cells.count + scan->empty_cells >= LIMIT_UNIFORMS) {
        if (!sheet->header_row) return; /* the separator may be the wrong one */
        reject_row(sheet, scan->row, "past the limit of %d columns", LIMIT_UNIFORMS);
    }
    for (; scan->empty_cells; scan->empty_cells--) PUSH(sheet->arena, scan->cells, -1);
    PUSH(sheet->arena, scan->cells, sheet->texts.count);
    append_bytes(sheet->arena, &sheet->texts, text, size);
    append_bytes(sheet->arena, &sheet->texts, "", 1);
}

static int column_among(const Scan *scan, const char *words) {
    for (int i = 0; i < scan->cells.count; i++)
        if (*cell_text(scan, i) && word_index(cell_text(scan, i), words) >= 0) return i;
    return -1;
}

/* The header is the first row that names the times and something else. A title may precede it. */
static void try_header(Scan *scan) {
    Sheet *sheet = scan->sheet;
    const int time = column_among(scan, TIME_WORDS), frame = column_among(scan, FRAME_WORDS);
    int names = 0;
    for (int i = 0; i < scan->cells.count; i++) names += is_letter(*cell_text(scan, i));
    if ((time < 0 && frame < 0) || names < 2) return;
    sheet->header_row = scan->row;
    sheet->in_frames = time < 0;
    scan->clock = time < 0 ? frame : time;
    for (int i = 0; i < scan->cells.count; i++) {
        const char *name = i == time || i == frame ? "" : cell_text(scan, i);
        PUSH(sheet->arena, sheet->columns, (Column){.name = text_copy(sheet->arena, name)});
    }
}

static void add_row(Scan *scan) {
    Sheet *sheet = scan->sheet;
    const char *time = cell_text(scan, scan->clock);
    const bool repeats_header = *time && word_index(time, TIME_WORDS "|" FRAME_WORDS) >= 0;
    if (repeats_header)
        for (int i = 0; i < MIN(scan->cells.count, sheet->columns.count); i++)
            if (*sheet->columns.at[i].name &&
                !same_caseless(sheet->columns.at[i].name, cell_text(scan, i)))
                reject_row(sheet, scan->row, "a second header; give each table a --keys file");
    if (repeats_header || starts_with(cell_text(scan, 0), "# ")) return;
    if (scan->cells.count > sheet->columns.count)
        reject_row(sheet, scan->row, "it has %d cells, and the header has %d%s", scan->cells.count,
                   sheet->columns.count,
                   sheet->separator == ',' ? "; a decimal comma needs quotes around it" : "");
    for (int i = 0; i < scan->cells.count; i++) {
        Column *column = &sheet->columns.at[i];
        if (scan->cells.at[i] < 0 || !*column->name) continue;
        if (!*time)
            reject_row(sheet, scan->row, "it has a key of %.80s and no %s", column->name,
                       sheet->in_frames ? "frame" : "time");
        if (++scan->totals->keys > LIMIT_KEYS)
            reject_row(sheet, scan->row, "past the limit of %d keys", LIMIT_KEYS);
        PUSH(sheet->arena, column->cells,
             (Cell){scan->row, scan->cells.at[scan->clock], scan->cells.at[i]});
    }
}

static void on_row(int ending, void *context) {
    (void)ending;
    Scan *scan = context;
    if (scan->sheet->header_row) {
        add_row(scan);
    } else {
        try_header(scan);
        scan->sheet->texts.count = 0;
    }
    scan->cells.count = scan->empty_cells = 0;
    scan->row++;
}

static void close_parser(void *parser) { csv_free(parser); }

static void scan_text(Sheet *sheet, const char *text, SheetTotals *totals) {
    struct csv_parser *parser = NEW(sheet->arena, struct csv_parser);
    void **owner = arena_defer(sheet->arena, close_parser);
    csv_init(parser, CSV_REPALL_NL);
    *owner = parser;
    csv_set_delim(parser, (unsigned char)sheet->separator);
    csv_set_blk_size(parser, MEGABYTE); /* its buffer grows by this, and never doubles */
    Scan scan = {.sheet = sheet, .totals = totals, .row = 1};
    const int keys_before = totals->keys;
    const size_t size = strlen(text);
    if (csv_parse(parser, text, size, on_cell, on_row, &scan) != size)
        reject(sheet->arena, SV_DEVICE, "out of memory");
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(parser, on_cell, on_row, &scan) != 0 && sheet->header_row)
        reject_row(sheet, scan.row, "a quote is never closed");
    if (sheet->header_row && totals->keys == keys_before)
        reject_row(sheet, sheet->header_row, "no keys follow the header");
}

Sheet sheet_read(Inputs *inputs, InputPath file, SheetTotals *totals) {
    if (word_index(path_extension(file.path), "xls|xlsx|ods|numbers") >= 0)
        reject(inputs->arena, SV_INPUT, "--keys reads CSV; save %s as that", file.path);
    const char *text = input_text(inputs, file, LIMIT_KEYS_MB);
    const bool follows_others = totals->bytes > 0;
    totals->bytes += strlen(text);
    if (follows_others && totals->bytes > LIMIT_KEYS_MB * MEGABYTE)
        reject(inputs->arena, SV_INPUT, "with %s, the --keys files pass the limit of %d MB",
               file.path, LIMIT_KEYS_MB);
    for (const char *separator = ",;\t|"; *separator; separator++) {
        Sheet sheet = {
            .arena = arena_child(inputs->arena), .path = file.path, .separator = *separator};
        sheet.scratch = arena_child(sheet.arena);
        scan_text(&sheet, text, totals);
        if (sheet.header_row) return sheet;
        arena_free(sheet.arena);
    }
    reject(inputs->arena, SV_INPUT,
           "%s has no header: a row with 'time' (in seconds) or 'frame', and the uniforms' names",
           file.path);
}
