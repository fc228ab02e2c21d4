/* Follows one pixel through the interpreter: what it does, and where each NaN or infinity began. */
#pragma once

#include "inspect/bench.h"

/* A note, with the values that it had. */
typedef struct {
    const Note *note;
    Word words[MOST_NOTED];
} Told;

/* Where a value that is not finite began. */
typedef struct {
    int check;   /* -1 if it is not known */
    int channel; /* of that operation's result */
} Beginning;

typedef struct {
    Told *failures; /* for each check, the first time that it failed; with no note if it did not */
    float color[4];
    Beginning beginnings[4];
    bool discarded;
    const Node *endless;
} Followed;

/* Hears the notes of steps and of texture reads, and those of checks that fail. */
typedef void Listener(void *context, const Told *told, bool failed);

/* A pass with notes. */
typedef struct {
    Checker checker;
    Probed *probed;
} Noted;

/* The answer is in `arena`. `listener` may be NULL. */
Followed follow(Bench *bench, Arena *arena, Noted *noted, Point point, Listener *listener,
                void *context);
