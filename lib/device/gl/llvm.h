#pragma once

#include "base/log.h"

/* Sets the options of the LLVM that llvmpipe has loaded, once for the process. Does nothing if
 * LLVM is not a shared library, or lacks them. */
void tune_llvm(void);
/* Warns if two versions of LLVM in the process share variables. llvmpipe has then been seen to
 * leave out the last of an odd number of rows. */
void warn_of_two_llvms(Log *log);
