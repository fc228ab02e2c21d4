/* One pixel's steps as a tree, folded as they come so that memory stays bounded. */
#pragma once

#include "inspect/follow.h"

typedef struct Step Step;
struct Step {
    Told told;
    Step *result;  /* of a call: its NOTE_CALL_END */
    bool failed;   /* it is a check that failed */
    bool is_asked; /* --open names it */
    bool leads;    /* to the first failure of a check, or to the first step that an --open names */
    bool is_cut;   /* some steps in it were left out, for want of room */
    int trips;     /* of a loop; or which one a trip is, from 1 */
    int kept;      /* of a loop: trips that had something to show */
    bool is_spare; /* a trip that is kept only for being the last so far */
    bool on_line;  /* --line names it */
    bool follows_fold; /* a trip before it had something to show, and was dropped */
    Step *parent, *first, *last, *previous, *next;
};

typedef struct {
    Arena *arena;
    const Settings *settings;
    const Source *own; /* the file that is meant where an option names none */
    Step root;
    Step *open;
    Step *unused;
    int count;
    bool *opened;      /* for each --open: it has named a step */
    LIST(bool) failed; /* for each check */
} Story;

void story_start(Story *story, Arena *arena, const Settings *settings, const Pass *pass);
Listener story_hear;
/* Closes what a discard left open. */
void story_end(Story *story);
/* For a call from the prelude, that of the function. */
Place place_of(const Note *note);
