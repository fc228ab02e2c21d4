#include "dialect/sheet_numbers.h"

#include "base/bounds.h"
#include "options/values.h"

#include <math.h>

enum { LONGEST_NUMBER = 128 };

#define DIGITS "0123456789"
#define MINUS_SIGN "\xe2\x88\x92"

/* Whether the mark could part thousands here, as in 1,234 or 12,345,678.9. */
static bool could_group(const char *text, char mark) {
    text += strcspn(text, DIGITS ".,");
    const size_t lead = strspn(text, DIGITS);
    if (lead < 1 || lead > 3 || *text == '0' || text[lead] != mark) return false;
    for (text += lead; *text == mark; text += 4)
        if (strspn(text + 1, DIGITS) != 3) return false;
    return !strchr(text, mark) && (*text | 32) != 'e';
}

/* The decimal mark that this number proves, or 0. */
static char mark_shown(const char *text) {
    if (is_letter(*text) || *text == '#') return 0;
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    if (!point && !comma) return 0;
    const char *last = !point || (comma && comma > point) ? comma : point;
    const char other = *last == '.' ? ',' : '.';
    if (point && comma) return (char)(could_group(text, other) ? *last : 0);
    if (strchr(text, *last) != last) return (char)(could_group(text, *last) ? other : 0);
    return (char)(could_group(text, *last) ? 0 : *last);
}

char decimal_mark_of(const Sheet *sheet) {
    bool points = false, commas = false;
    EACH (column, sheet->columns)
        EACH (cell, column->cells) {
            const char marks[] = {mark_shown(sheet->texts.at + cell->text),
                                  mark_shown(sheet->texts.at + cell->time)};
            points |= marks[0] == '.' || marks[1] == '.';
            commas |= marks[0] == ',' || marks[1] == ',';
        }
    return (char)(points == commas ? 0 : points ? '.' : ',');
}

/* Writes the number as C reads it. */
static void respell(const Sheet *sheet, char mark, int row, const char *text,
                    char plain[LONGEST_NUMBER]) {
    char decimal = mark_shown(text);
    if (!decimal && sheet->separator == ',' && could_group(text, '.')) decimal = '.';
    if (!decimal) decimal = mark;
    if (!decimal && (could_group(text, '.') || could_group(text, ',')))
        reject_row(sheet, row,
                   "'%.40s' may have decimals or thousands; write it with a fourth decimal, or "
                   "with no mark",
                   text);
    const char group = decimal == ',' ? '.' : ',';
    const bool grouped = could_group(text, group);
    const bool spaced = could_group(text, ' '), ticked = could_group(text, '\'');
    int length = 0;
    if (starts_with(text, MINUS_SIGN)) {
        plain[length++] = '-';
        text += strlen(MINUS_SIGN);
    }
    for (const char *at = text + (*text == '\''); *at; at++) {
        if ((grouped && *at == group) || (spaced && *at == ' ') || (ticked && *at == '\'') ||
            (*at == ' ' && at[1] == '%'))
            continue;
        if (length == LONGEST_NUMBER - 1)
            reject_row(sheet, row, "'%.40s...' is too long for a number", text);
        plain[length++] = (char)(*at == decimal ? '.' : *at);
    }
    plain[length] = 0;
}

double cell_time(const Sheet *sheet, char mark, const Cell *cell) {
    const char *text = sheet->texts.at + cell->time;
    char plain[LONGEST_NUMBER];
    respell(sheet, mark, cell->row, text, plain);
    double time = 0;
    const bool is_number = parse_real(plain, &time);
    if (sheet->in_frames) {
        if (is_number && time == floor(time) && fabs(time) <= LIMIT_FRAMES) return time;
        reject_row(sheet, cell->row, "the frame '%.40s' is not a whole number up to %d", text,
                   LIMIT_FRAMES);
    }
    Rational exact;
    if (parse_time(plain, &exact)) return ratio_value(exact);
    if (is_number && fabs(time) <= LIMIT_SECONDS) return time;
    reject_row(sheet, cell->row, "'%.40s' is not a time such as 2, 1.5s or 1:30", text);
}

static bool read_scalar(char *plain, double *number) {
    char *percent = strchr(plain, '%');
    if (percent && !percent[1]) {
        *percent = 0;
        if (!parse_real(plain, number)) return false;
        *number /= 100;
        return true;
    }
    bool truth = false;
    if (parse_real(plain, number)) return true;
    if (!parse_yes_no(plain, &truth)) return false;
    *number = truth;
    return true;
}

/* As -u takes it: a list with commas, or a colour. */
static bool read_list(const char *text, int width, double *numbers, Arena *arena) {
    Numbers list = {0};
    if (!parse_numbers(arena, text, &list)) return false;
    if (*text == '#' && width == 4 && list.count == 3) PUSH(arena, list, 1);
    if (list.count != width) return false;
    memcpy(numbers, list.at, (size_t)width * sizeof *numbers);
    return true;
}

void cell_numbers(const Sheet *sheet, char mark, const Column *column, const Cell *cell, int width,
                  double *numbers) {
    const char *text = sheet->texts.at + cell->text;
    if (width == 1) {
        char plain[LONGEST_NUMBER];
        respell(sheet, mark, cell->row, text, plain);
        if (read_scalar(plain, numbers)) return;
        reject_row(sheet, cell->row, "%.80s is '%.40s', which is not a number", column->name, text);
    }
    if (sheet->scratch->size > MEGABYTE) arena_free(sheet->scratch);
    if (read_list(text, width, numbers, sheet->scratch)) return;
    reject_row(sheet, cell->row,
               "%.80s takes %d numbers, not '%.40s'; give each a column, such as %.80s.x",
               column->name, width, text, column->name);
}
