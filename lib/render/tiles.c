#include "render/tiles.h"

typedef struct {
    Rect rect;
    Size size;
    int across;
    TileTask *task;
    void *context;
} Tiling;

static void run_tile(void *context, int number, int worker) {
    const Tiling *t = context;
    const int x = number % t->across * t->size.width, y = number / t->across * t->size.height;
    t->task(t->context,
            (Rect){t->rect.x + x, t->rect.y + y, MIN(t->size.width, t->rect.width - x),
                   MIN(t->size.height, t->rect.height - y)},
            worker);
}

bool each_tile(const Studio *studio, Rect rect, Size size, TileTask *task, void *context) {
    if (!size.width) size = (Size){rect.width, rect.height};
    Tiling tiling = {rect, size, (rect.width + size.width - 1) / size.width, task, context};
    return pool_run(studio->device->pool, studio->log,
                    tiling.across * ((rect.height + size.height - 1) / size.height), run_tile,
                    &tiling);
}

typedef struct {
    Device *device;
    Rect rect;
    Coverage coverage;
    SampleRows to;
    PixelType type;
} TileRows;

static void shade_tile(void *context, Rect tile, int worker) {
    const TileRows *s = context;
    SampleRows to = s->to;
    to.bottom_left +=
        ((size_t)(tile.y - s->rect.y) * (size_t)to.row_pixels + (size_t)(tile.x - s->rect.x)) *
        pixel_size(s->type);
    s->device->call->shade_rect(s->device, worker, tile, s->coverage, to);
}

bool shade_tiles(Studio *studio, Rect rect, Coverage coverage, SampleRows to, PixelType type) {
    return each_tile(studio, rect, studio->device->task, shade_tile,
                     &(TileRows){studio->device, rect, coverage, to, type});
}
