/* A whole file of any host: its directives, comments, modules, names and test cases. */
#include "../survey.h"

void fuzz(Trial *trial) { survey_as(trial, "fuzz.frag"); }
