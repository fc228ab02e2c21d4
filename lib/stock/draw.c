#include "stock/draw.h"

#include "stock/atlas.h"
#include "stock/figures.h"
#include "stock/noises.h"
#include "stock/places.h"
#include "stock/surfaces.h"

typedef struct {
    Arena arena;
    const Stock *stock;
    const Typeset *typeset;
    Picture picture;
} Drawing;

/* `form` becomes the weighted sum of itself and of noise, standardised. */
static void add_grain(Arena *arena, Field form, const Grain *grain, uint32_t seed) {
    const Field noise = field_of_grain(arena, (Size){form.width, form.height}, grain, seed);
    field_standardise(form);
    for (int i = 0; i < form.width * form.height; i++)
        form.at[i] = form.at[i] * (float)grain->form + noise.at[i];
    field_standardise(form);
}

static void skew(Field field, int percent) {
    const float lean = (float)percent / 100;
    for (int i = 0; i < field.width * field.height; i++)
        field.at[i] *= field.at[i] > 0 ? 1 + lean : 1 - lean;
    field_standardise(field);
}

/* A sketch gives the shapes, noise the grain, and the tones the mean colour and the contrast. */
static void draw_photograph(Arena *arena, const Stock *stock, uint32_t seed, Picture picture) {
    const Sketch sketch = {field_new(arena, picture.width, picture.height),
                           field_new(arena, picture.width, picture.height)};
    if (stock->look >= LOOK_STREET)
        sketch_place(arena, stock, sketch);
    else
        sketch_surface(arena, stock->look, sketch, seed);
    add_grain(arena, sketch.light, &stock->grain, seed + 1);
    skew(sketch.light, stock->grain.skew);
    Grain smoother = stock->grain; /* colour varies more slowly than light */
    smoother.octaves[0] = smoother.octaves[1] = 0;
    add_grain(arena, sketch.tint, &smoother, seed + 2);
    const Tones *tones = &stock->tones;
    uint8_t *texel = picture.top;
    for (int i = 0; i < picture.width * picture.height; i++, texel += 4) {
        for (int c = 0; c < 3; c++)
            texel[c] = nearest_level(tones->mean[c] + tones->light[c] * sketch.light.at[i] +
                                     tones->tint[c] * sketch.tint.at[i]);
        texel[3] = UINT8_MAX;
    }
}

static void draw(void *context) {
    Drawing *d = context;
    const Stock *stock = d->stock;
    const uint32_t seed = (uint32_t)hash_text(stock->name, strlen(stock->name));
    if (stock->look <= LOOK_BAYER)
        draw_noise(&d->arena, stock, seed, d->picture.top);
    else if (stock->look == LOOK_FONT)
        draw_atlas(&d->arena, d->typeset, d->picture.top);
    else if (stock->look <= LOOK_PERSON)
        draw_figure(stock, d->picture.top);
    else
        draw_photograph(&d->arena, stock, seed, d->picture);
}

bool stock_draw(Log *log, const Stock *stock, const Typeset *typeset, Canvas *canvas) {
    const Size size = stock->size;
    if (!canvas_prepare(log, canvas, size.width, size.height * stock_layers(stock), PIXELS_U8))
        return false;
    Drawing drawing = {{.log = log}, stock, typeset, canvas->picture};
    const bool is_drawn = arena_try(&drawing.arena, draw, &drawing);
    arena_free(&drawing.arena);
    return is_drawn;
}
