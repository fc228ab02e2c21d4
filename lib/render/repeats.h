/* A pass that reads just what it read the last time would draw the same picture, so it need not. */
#pragma once

#include "device/device.h"

/* Stands for one content: of an image, or of all that a pass reads. Zero stands for none. */
typedef int64_t Revision;

typedef struct {
    Revision latest;
    Revision *images;
    struct Reading *readings; /* for each pass */
    int64_t saved;            /* how many draws of a pass */
} Repeats;

/* The image pass's frame. It is kept only from its second draw, so most films copy nothing. */
typedef struct {
    Picture picture;
    uint8_t *memory;
    Revision reading;
    int draws, rows_kept;
} KeptFrame;

Repeats repeats_start(Arena *arena, const Scene *scene, Passes passes, const SamplePlan *plan);
void note_new_content(Repeats *repeats, ImageId image);
Revision revision_of_inputs(Repeats *repeats, const Pass *pass, const PassInputs *inputs);

/* Fills in the band, if it was kept from a draw with this reading. */
bool recall_band(KeptFrame *kept, Revision reading, const Picture *band, int first_row);
/* Takes a band that recall_band() did not have, once it is drawn. False if memory runs out. */
bool offer_band(Log *log, KeptFrame *kept, Size frame, const Picture *band, int first_row);
