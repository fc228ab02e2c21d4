/* Notes in the user's own terms. */
#pragma once

#include "base/text.h"
#include "inspect/follow.h"

const char *float_text(Arena *arena, float value);
/* As in (0.5, NaN, -inf). */
const char *floats_text(Arena *arena, const float *values, int count);
const char *part_text(Arena *arena, const Pass *pass, const Told *told, int part);
/* What a NOTE_WRITE sets, as in lights[2].color.rg. */
const char *target_text(Arena *arena, const Told *told);
/* As in pow(-1, 0.5). */
const char *operation_text(Arena *arena, const Pass *pass, const Told *told);

typedef struct {
    const char *kind, *message;
} Complaint;
/* For the note of a check that failed. */
Complaint complaint_of(Arena *arena, const Pass *pass, const Check *check, const Told *told);
Complaint endless_complaint(Arena *arena);
