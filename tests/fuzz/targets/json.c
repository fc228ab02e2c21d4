/* Shadertoy exports. */
#include "../survey.h"

void fuzz(Trial *trial) { survey_as(trial, "fuzz.json"); }
