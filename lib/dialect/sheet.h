/* A table of keys, from a CSV file as a spreadsheet saves it. */
#pragma once

#include "base/inputs.h"
#include "base/text.h"

/* One that is not empty. It and its row's time are offsets into the sheet's `texts`. */
typedef struct {
    int row, time, text;
} Cell;

typedef struct {
    const char *name; /* "" if the header gives none */
    LIST(Cell) cells;
} Column;

typedef struct {
    Arena *arena;   /* its own, for the caller to free once the keys are read */
    Arena *scratch; /* for one cell */
    const char *path;
    int header_row;
    bool in_frames;       /* its times are frame numbers */
    LIST(Column) columns; /* that of the times has no cells */
    Builder texts;
    char separator;
} Sheet;

/* What a job's sheets have had so far. The limits are on all of them together. */
typedef struct {
    size_t bytes;
    int keys;
} SheetTotals;

Sheet sheet_read(Inputs *inputs, InputPath file, SheetTotals *totals);
PRINTF(3) _Noreturn void reject_row(const Sheet *sheet, int row, const char *format, ...);
