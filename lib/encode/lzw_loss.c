/* This follows the encoder's steps. If it falls out of step, the file grows, and is no less right.
 */
#include "encode/lzw_loss.h"

#include <limits.h>

/* The first code for a string of two, and the one at which the encoder starts afresh. */
enum { FIRST_CODE = AVPALETTE_COUNT + 2, CODES = 4095, NO_CODE = -1 };

/* A string, as a node of a tree. No string has the code 0 as a longer one, so that ends a list. */
typedef struct {
    uint16_t first_longer, next_sibling;
    uint8_t symbol;
} String;

struct LzwLoss {
    Log *log;
    uint8_t *shown;  /* the last frame's indices, packed */
    bool has_ground; /* those stay on the screen, and CLEAR_INDEX lets them show */
    String strings[CODES];
    int count, open; /* `open` is the string so far */
};

typedef struct {
    const uint32_t *colours;
    uint32_t wanted;
    int index, beneath; /* what it was mapped to, and what CLEAR_INDEX would show */
    int allowed;        /* the greatest distance from `wanted` */
} Pixel;

typedef struct {
    int left, top, right, bottom; /* all included */
} Box;

LzwLoss *lzw_loss_open(Log *log) {
    LzwLoss *loss = allocate(log, 1, sizeof *loss);
    if (loss) loss->log = log;
    return loss;
}

static uint8_t *index_at(const AVFrame *mapped, int x, int y) {
    return mapped->data[0] + (ptrdiff_t)y * mapped->linesize[0] + x;
}

static Pixel pixel_at(const LzwLoss *loss, const AVFrame *source, const AVFrame *mapped, int x,
                      int y, int tolerance) {
    const uint32_t *row = (const uint32_t *)(source->data[0] + (ptrdiff_t)y * source->linesize[0]);
    Pixel pixel = {.colours = (const uint32_t *)mapped->data[1],
                   .wanted = row[x],
                   .index = *index_at(mapped, x, y),
                   .beneath = loss->has_ground ? loss->shown[(ptrdiff_t)y * mapped->width + x]
                                               : CLEAR_INDEX};
    pixel.allowed = colour_distance(pixel.colours[pixel.index], pixel.wanted) + tolerance;
    return pixel;
}

/* The distance that a symbol would give the pixel, or INT_MAX if the encoder would never write it
 * or it would change what is clear. */
static int cost_of(const Pixel *pixel, int symbol) {
    if (symbol == pixel->beneath && symbol != CLEAR_INDEX) return INT_MAX;
    const int index = symbol == CLEAR_INDEX ? pixel->beneath : symbol;
    if (index == CLEAR_INDEX || pixel->index == CLEAR_INDEX)
        return index == pixel->index ? 0 : INT_MAX;
    return colour_distance(pixel->colours[index], pixel->wanted);
}

static bool may_stay(const Pixel *pixel) { return cost_of(pixel, CLEAR_INDEX) <= pixel->allowed; }

static void forget_strings(LzwLoss *loss) {
    memset(loss->strings, 0, FIRST_CODE * sizeof *loss->strings);
    loss->count = FIRST_CODE;
}

static int choose_symbol(LzwLoss *loss, const Pixel *pixel) {
    String *strings = loss->strings;
    int longer = 0, least = pixel->allowed + 1;
    for (int code = loss->open == NO_CODE ? 0 : strings[loss->open].first_longer; code;
         code = strings[code].next_sibling) {
        const int cost = cost_of(pixel, strings[code].symbol);
        if (cost >= least) continue;
        longer = code;
        least = cost;
    }
    if (longer) {
        loss->open = longer;
        return strings[longer].symbol;
    }
    const int symbol = may_stay(pixel) ? CLEAR_INDEX : pixel->index;
    if (loss->open != NO_CODE) {
        strings[loss->count] = (String){0, strings[loss->open].first_longer, (uint8_t)symbol};
        strings[loss->open].first_longer = (uint16_t)loss->count++;
    }
    if (loss->count == CODES) forget_strings(loss);
    loss->open = symbol;
    return symbol;
}

/* The encoder crops a frame to what it changes. */
static Box changed_box(const LzwLoss *loss, const AVFrame *source, const AVFrame *mapped,
                       int tolerance) {
    Box box = {INT_MAX, INT_MAX, -1, -1};
    for (int y = 0; y < mapped->height; y++)
        for (int x = 0; x < mapped->width; x++) {
            if (y <= box.bottom && x >= box.left && x <= box.right) continue;
            const Pixel pixel = pixel_at(loss, source, mapped, x, y, tolerance);
            if (!may_stay(&pixel))
                box = (Box){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x), y};
        }
    return box;
}

static bool has_clear_pixels(const AVFrame *mapped) {
    for (int y = 0; y < mapped->height; y++)
        if (memchr(index_at(mapped, 0, y), CLEAR_INDEX, (size_t)mapped->width)) return true;
    return false;
}

bool lzw_loss_apply(LzwLoss *loss, const AVFrame *source, AVFrame *mapped, int tolerance) {
    const size_t width = (size_t)mapped->width;
    if (!loss->shown) loss->shown = allocate(loss->log, width, (size_t)mapped->height);
    if (!loss->shown) return false;
    const bool is_opaque = !has_clear_pixels(mapped);
    loss->has_ground &= is_opaque;
    const Box box = changed_box(loss, source, mapped, tolerance);
    forget_strings(loss);
    loss->open = NO_CODE;
    for (int y = 0; y < mapped->height; y++) {
        for (int x = 0; x < mapped->width; x++) {
            const Pixel pixel = pixel_at(loss, source, mapped, x, y, tolerance);
            const bool is_coded =
                y >= box.top && y <= box.bottom && x >= box.left && x <= box.right;
            const int symbol = is_coded ? choose_symbol(loss, &pixel) : CLEAR_INDEX;
            *index_at(mapped, x, y) = (uint8_t)(symbol == CLEAR_INDEX ? pixel.beneath : symbol);
        }
        memcpy(loss->shown + (size_t)y * width, index_at(mapped, 0, y), width);
    }
    loss->has_ground = is_opaque;
    return true;
}

void lzw_loss_close(LzwLoss *loss) {
    if (!loss) return;
    free(loss->shown);
    free(loss);
}
