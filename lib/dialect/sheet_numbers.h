/* A sheet's cells as numbers, whichever decimal mark its spreadsheet used. */
#pragma once

#include "dialect/sheet.h"

/* '.' or ',' if the cells show which it is, and else 0. */
char decimal_mark_of(const Sheet *sheet);
/* In seconds or in frames, as the sheet has them. */
double cell_time(const Sheet *sheet, char mark, const Cell *cell);
/* Fills in `width` numbers, or rejects the row. */
void cell_numbers(const Sheet *sheet, char mark, const Column *column, const Cell *cell, int width,
                  double *numbers);
