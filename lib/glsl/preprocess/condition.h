/* Works out the numbers of #if and #line. */
#pragma once

#include "glsl/preprocess/state.h"

bool evaluate_condition(Preprocessor *pp, Tokens line, Place place);
/* Returns how many of the line's and the file's number a #line gives. */
int evaluate_line_numbers(Preprocessor *pp, Tokens line, Place place, int32_t numbers[2]);
