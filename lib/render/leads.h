/* A hairline or a tip can run on between the centres, where no edge is found. A refined pixel's
 * corner that sees it is a lead, and the pixels around that are refined in the next round. */
#pragma once

#include "render/plan.h"

/* Coordinates are the frame's. */
typedef struct {
    Rect block;
    uint8_t (*marks)[BLOCK]; /* of the pixels that have been listed */
    uint8_t near[BLOCK][BLOCK];
    int reach; /* twice as far each round, so a long line takes few */
    bool any;
} Leads;

void leads_start(Leads *leads, Rect block, uint8_t marks[BLOCK][BLOCK]);
/* Whether the 2x2 pixels from this bottom left one are in the block, and one has not been listed.
 */
bool leads_on(const Leads *leads, int x, int y);
void add_lead(Leads *leads, int x, int y);
/* Marks the pixels for the next round, in whole quads. False if there are no leads. */
bool next_round(Leads *leads, uint8_t fresh[BLOCK][BLOCK]);
