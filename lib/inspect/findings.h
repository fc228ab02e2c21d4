/* What a scan finds, and the order and the form in which it is told. */
#pragma once

#include "inspect/answer.h"
#include "inspect/wording.h"

/* From the least to the most telling. */
typedef enum {
    HARM_NONE,    /* in the pixels that were tried */
    HARM_CHANGES, /* another result here would change the pass's colour */
    HARM_SPOILS,  /* a NaN or an infinity that began here is in the pass's colour */
    HARM_STOPS,   /* an endless loop */
} Harm;

/* A pass, and the first frame in which its colour was not finite. */
typedef struct {
    const Pass *pass;
    int64_t frame;
} Spoiling;
typedef LIST(Spoiling) Spoilings;

typedef struct {
    Place place;
    Complaint complaint;
    const Symbol *unset; /* the variable, if that is the complaint */
    const Pass *pass;
    Harm harm;
    /* Of the first frame in which it did that harm. */
    int64_t frame, pixels, all_pixels;
    Point example;
    Spoilings reached;
    int number; /* in the order of finding */
} Finding;
typedef LIST(Finding *) Findings;

void note_reach(Arena *arena, Finding *finding, const Pass *pass, int64_t frame);
/* Sorts them, the most telling first. A variable that is not set is told of once. */
json_t *findings_json(Arena *arena, const Scene *scene, Findings findings);
