#include "options/inspection_readers.h"

#include "base/bounds.h"

#include <math.h>

static bool parse_between(const char *text, int least, int most, int *number) {
    int64_t value = 0;
    const bool fits = parse_integer(text, &value) && value >= least && value <= most;
    *number = fits ? (int)value : 0;
    return fits;
}

/* The line is the first part that is all digits, so both a file's name and what follows may hold
 * colons. Returns what follows the line and its colon; or NULL if there is no line. */
static const char *take_line(const Reading *r, LineChoice *line) {
    for (const char *part = r->value; *part;) {
        const size_t length = strcspn(part, ":");
        const char *next = part + length + (part[length] == ':');
        if (strspn(part, "0123456789") == length &&
            parse_between(text_slice(r->arena, part, length), 1, INT32_MAX, &line->number)) {
            const size_t before = (size_t)(part - r->value);
            line->file = before > 1 ? text_slice(r->arena, r->value, before - 1) : NULL;
            return next;
        }
        part = next;
    }
    return NULL;
}

void read_show(const Reading *r) {
    View *view = r->field;
    const char *rest = take_line(r, &view->line);
    view->expression = text_trim(r->arena, rest ? rest : "");
    if (!*view->expression || strpbrk(view->expression, "\n#"))
        reject_value(r, "give [FILE:]LINE:EXPRESSION, such as 12:normal or sdf.glsl:30:p.y");
}

void read_range(const Reading *r) {
    View *view = r->field;
    const Strings ends = text_split(r->arena, r->value, ':');
    if (ends.count != 2 || !parse_real(ends.at[0], &view->black) ||
        !parse_real(ends.at[1], &view->white) || (float)view->black == (float)view->white ||
        fmax(fabs(view->black), fabs(view->white)) > 1e37 ||
        fabs(view->white - view->black) < 1e-37)
        reject_value(r, "give two different numbers, for black and for white, such as -1:1");
    if (view->black == 0 && view->white == 1) view->white = 0; /* the default is as none */
}

void read_pixel(const Reading *r) {
    PixelChoice pixel = {.given = true};
    const Strings parts = text_split(r->arena, r->value, ',');
    if (parts.count < 2 || parts.count > 3 ||
        !parse_between(parts.at[0], 0, LIMIT_OUTPUT_SIDE, &pixel.x) ||
        !parse_between(parts.at[1], 0, LIMIT_OUTPUT_SIDE, &pixel.y) ||
        (parts.count == 3 && !parse_between(parts.at[2], 0, 5, &pixel.face)))
        reject_value(r, "give X,Y in whole pixels from the bottom left, such as 320,180");
    *(PixelChoice *)r->field = pixel;
}

void read_line_choice(const Reading *r) {
    const char *rest = take_line(r, r->field);
    if (!rest || *rest) reject_value(r, "give [FILE:]LINE, such as 12 or sdf.glsl:30");
}

void read_opening(const Reading *r) {
    Opening opening = {0};
    const char *trip = same_caseless(r->value, "all") ? "" : take_line(r, &opening.line);
    if (!trip || (*trip && !parse_between(trip, 1, INT32_MAX, &opening.trip)))
        reject_value(r, "give [FILE:]LINE of a call or a loop, LINE:TRIP such as 12:57, or all");
    PUSH(r->arena, *(Openings *)r->field, opening);
}
