#include "output/stamp.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

static const char CHARACTERS[] = "0123456789.-s";

/* In ems, for DejaVu Sans Mono. */
static const double ADVANCE = 0.6, HEIGHT = 1.2, BASELINE = 0.25, MARGIN = 0.2;

typedef struct {
    Inputs inputs; /* not the job's, whose hash no sheet has a part in */
    const Typeset *characters;
} Order;

/* Each is a line of its own, so that any time can be put together from them. */
static void set_characters(void *context) {
    Order *order = context;
    Builder lines = {0};
    for (const char *each = CHARACTERS; *each; each++)
        append_format(order->inputs.arena, &lines, "%c\n", *each);
    order->characters =
        typeset_words(&order->inputs, built(&lines), (InputPath){"monospace", true}, false);
}

const Typeset *stamp_characters(Arena *arena) {
    Order order = {.inputs = {.arena = arena}};
    return arena_try(arena, set_characters, &order) ? order.characters : NULL;
}

bool stamp_draw(Log *log, const Typeset *characters, double seconds, int em, Stamp *stamp) {
    const long long hundredths = llround(fabs(seconds) * 100);
    char text[32];
    const int length = snprintf(text, sizeof text, "%s%lld.%02llds", seconds < 0 ? "-" : "",
                                hundredths / 100, hundredths % 100);
    const Size size = {(int)lround(em * (length * ADVANCE + 2 * MARGIN)), (int)lround(em * HEIGHT)};
    *stamp = (Stamp){size, allocate(log, (size_t)size.width, (size_t)size.height)};
    bool drawn = stamp->coverage;
    for (int i = 0; drawn && i < length; i++) {
        const Placing placing = {em * (MARGIN + (i + 0.5) * ADVANCE), round(em * BASELINE), em, em,
                                 0};
        drawn = typeset_draw_line(log, characters, (int)(strchr(CHARACTERS, text[i]) - CHARACTERS),
                                  placing, size, stamp->coverage);
    }
    if (!drawn) free(stamp->coverage);
    return drawn;
}
