/* Finding, opening and listing GL contexts. */
#pragma once

#include "base/text.h"
#include "device/gl/backend.h"

/* The context of this number among those of a kind, current on this thread. NULL if there is none,
 * which is no failure until explain_absence() makes it one. */
GlContext *context_open(Log *log, DriverKind kind, int64_t number, int threads);
/* `number` is the one that the user gave, or NULL. */
void explain_absence(Log *log, DriverKind kind, const char *number);
/* After context_open() has found no GPU: one that EGL lists as the software device. Looking may
 * start llvmpipe, which takes time, so that function looks only under WSL. */
GlContext *context_open_hidden_gpu(Log *log);
bool context_enter(GlContext *context);
void context_leave(GlContext *context);
/* False if GL has reported an error or a reset. */
bool context_is_well(GlContext *context);
void context_close(GlContext *context);

typedef LIST(GlContext) GlContexts;
/* What each context says of itself, in the order of their numbers. They are closed again. `notes`
 * gets what is missing, in words. */
GlContexts context_list(Arena *arena, Strings *notes);
