#include "stock/atlas.h"

#include "base/text.h"
#include "base/unicode.h"
#include "stock/field.h"

#include <math.h>

enum { CELL = 64, COLUMNS = 16, CELLS = COLUMNS * COLUMNS, SYMBOLS = 32 };

/* Where Latin-1 has control characters. A cell ends at each space. */
#define LOW_CELLS "▮◀◀ ◀◀ ◀ ● ■ ▶ ▮▮ ▶▶ ▶▶▮ ♩ ♪ ♬ ♬ ♭ ♮ ♯ ← ↑ → ↓ ↔ ↕ ↖ ↗ ↘ ↙ ↺ ↻ ★ ☻ ◀▪ ◀))"
#define HIGH_CELLS "α β γ δ ε θ λ μ ξ π ρ σ τ φ ψ ω Γ Δ Θ Λ Π Σ Φ Ψ Ω ∞ ƒ ∘ ∫ ∂ ∇ √"

const Typeset *atlas_typeset(Inputs *inputs) {
    Arena *arena = inputs->arena;
    const Strings low = text_split(arena, LOW_CELLS, ' '),
                  high = text_split(arena, HIGH_CELLS, ' ');
    Strings lines = {0};
    for (int code = 0; code < CELLS; code++)
        PUSH(arena, lines,
             code < SYMBOLS                        ? low.at[code]
             : code >= 128 && code < 128 + SYMBOLS ? high.at[code - 128]
             : code == 127 || code == 0xad         ? ""
                                                   : utf8_of(arena, code));
    return typeset_words(inputs, text_join(arena, lines, "\n"), (InputPath){"monospace", true},
                         false);
}

/* Letters get the original's baseline and weight, a capital's height of 37 texels and an advance
 * of 32. Symbols fill the middle of their cell. */
static Placing placing_of(const Typeset *typeset, int code) {
    if (code >= SYMBOLS) return (Placing){CELL / 2.0, 14.6, 52, 50, 0.9};
    const Ink ink = typeset_ink(typeset, code);
    const double tall = fmin(38 / (ink.top - ink.bottom), 80),
                 wide = fmin(48 / (ink.right - ink.left), tall);
    return (Placing){(CELL - wide * (ink.left + ink.right)) / 2,
                     (CELL + 2 - tall * (ink.bottom + ink.top)) / 2, wide, tall, 0};
}

/* ---- Distances. FreeType's own have 8 bits, too few to take a gradient from. ---- */

/* The way from a texel to the nearest point of the outline that is known so far. */
typedef struct {
    float x, y;
} Way;

typedef struct {
    uint8_t coverage[CELL][CELL];
    Way ways[CELL][CELL];
    float distances[CELL][CELL];
} Cell;

static int within(int place) { return CLAMP(place, 0, CELL - 1); }
static float square(Way way) { return way.x * way.x + way.y * way.y; }

static void offer(Way *best, Way way) {
    if (square(way) < square(*best)) *best = way;
}

static float cover(const Cell *cell, int x, int y) {
    return (float)cell->coverage[within(y)][within(x)] / UINT8_MAX;
}

/* The outline passes through a texel that is partly covered, and between a full and an empty one.
 */
static Way first_way(const Cell *cell, int x, int y) {
    const float own = cover(cell, x, y);
    Way inward = {0};
    bool is_at_edge = own > 0 && own < 1;
    for (int i = -1; i <= 1; i++) {
        const float weight = i ? 1 : sqrtf(2);
        inward.x += weight * (cover(cell, x + 1, y + i) - cover(cell, x - 1, y + i));
        inward.y += weight * (cover(cell, x + i, y + 1) - cover(cell, x + i, y - 1));
        is_at_edge |=
            fabsf(cover(cell, x + i, y) - own) == 1 || fabsf(cover(cell, x, y + i) - own) == 1;
    }
    if (!is_at_edge || square(inward) == 0) return (Way){4 * CELL, 4 * CELL};
    const float scale = (0.5F - own) / sqrtf(square(inward));
    return (Way){inward.x * scale, inward.y * scale};
}

static void ask_neighbour(Cell *cell, int x, int y, int right, int down) {
    if (within(x + right) != x + right || within(y + down) != y + down) return;
    const Way theirs = cell->ways[y + down][x + right];
    offer(&cell->ways[y][x], (Way){theirs.x + (float)right, theirs.y + (float)down});
}

/* Danielsson's sweep, downwards with a step of 1 and upwards with -1. */
static void sweep(Cell *cell, int step) {
    for (int y = step > 0 ? 0 : CELL - 1; within(y) == y; y += step) {
        for (int x = 0; x < CELL; x++) {
            for (int right = -1; right <= 1; right++) ask_neighbour(cell, x, y, right, -step);
            ask_neighbour(cell, x, y, -1, 0);
        }
        for (int x = CELL - 1; x >= 0; x--) ask_neighbour(cell, x, y, 1, 0);
    }
}

static void measure(Cell *cell) {
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < CELL; x++) cell->ways[y][x] = first_way(cell, x, y);
    sweep(cell, 1);
    sweep(cell, -1);
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < CELL; x++) {
            const float length = MIN(sqrtf(square(cell->ways[y][x])), 2 * CELL);
            cell->distances[y][x] = cover(cell, x, y) > 0.5F ? -length : length;
        }
}

static uint8_t slope(const Cell *cell, int x, int y, int right, int down) {
    const int x0 = within(x - right), y0 = within(y - down), x1 = within(x + right),
              y1 = within(y + down);
    const float rise = cell->distances[y1][x1] - cell->distances[y0][x0];
    return nearest_level(127.5F * (1 + rise / (float)(x1 - x0 + y1 - y0)));
}

void draw_atlas(Arena *arena, const Typeset *typeset, uint8_t *texels) {
    Cell *cell = NEW(arena, Cell);
    for (int code = 0; code < CELLS; code++) {
        memset(cell->coverage, 0, sizeof cell->coverage);
        if (!typeset_draw_line(arena->log, typeset, code, placing_of(typeset, code),
                               (Size){CELL, CELL}, (uint8_t *)cell->coverage))
            arena_escape(arena);
        measure(cell);
        for (int y = 0; y < CELL; y++) {
            const ptrdiff_t row = code / COLUMNS * CELL + y;
            uint8_t *texel = texels + (row * COLUMNS + code % COLUMNS) * CELL * 4;
            for (int x = 0; x < CELL; x++, texel += 4) {
                texel[0] = cell->coverage[y][x];
                texel[1] = slope(cell, x, y, 1, 0);
                texel[2] = slope(cell, x, y, 0, 1);
                texel[3] = nearest_level(UINT8_MAX * (0.5F + cell->distances[y][x] / CELL));
            }
        }
    }
}
