/* ISF headers, and the detection of dialects. */
#include "../survey.h"

void fuzz(Trial *trial) { survey_as(trial, "fuzz.fs"); }
