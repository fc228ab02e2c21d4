#include "render/leads.h"

void leads_start(Leads *leads, Rect block, uint8_t marks[BLOCK][BLOCK]) {
    leads->block = block;
    leads->marks = marks;
    leads->reach = 2;
    leads->any = false;
}

bool leads_on(const Leads *leads, int x, int y) {
    x -= leads->block.x;
    y -= leads->block.y;
    if (x < 0 || y < 0 || x + 1 >= leads->block.width || y + 1 >= leads->block.height) return false;
    const uint8_t *lower = &leads->marks[y][x], *upper = &leads->marks[y + 1][x];
    return !(lower[0] && lower[1] && upper[0] && upper[1]);
}

void add_lead(Leads *leads, int x, int y) {
    const Rect block = leads->block;
    if (!leads->any) memset(leads->near, 0, sizeof leads->near);
    leads->any = true;
    x = (x - block.x) & ~1;
    y = (y - block.y) & ~1;
    const int left = MAX(x - leads->reach, 0), right = MIN(x + 2 + leads->reach, block.width);
    for (int row = MAX(y - leads->reach, 0); row < MIN(y + 2 + leads->reach, block.height); row++)
        memset(&leads->near[row][left], 1, (size_t)(right - left));
}

bool next_round(Leads *leads, uint8_t fresh[BLOCK][BLOCK]) {
    if (!leads->any) return false;
    for (int y = 0; y < BLOCK; y++)
        for (int x = 0; x < BLOCK; x++) {
            fresh[y][x] = leads->near[y][x] && !leads->marks[y][x];
            leads->marks[y][x] |= fresh[y][x];
        }
    leads->reach = MIN(2 * leads->reach, BLOCK);
    leads->any = false;
    return true;
}
