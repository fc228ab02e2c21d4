/* The files of a job, as claims: nothing is written until they are known not to clash. */
#pragma once

#include "base/inputs.h"
#include "base/ledger.h"
#include "output/plan.h"

/* Adds the outputs and --depfile. */
void claim_outputs(Arena *arena, const Plan *plan, Claims *claims);
/* Rejects writes that clash with each other, or with the inputs. */
void refuse_clashes(Arena *arena, Claims writes, const Inputs *inputs);
/* The same for a job that writes one file. */
void refuse_clash(Arena *arena, const char *name, const Inputs *inputs);
