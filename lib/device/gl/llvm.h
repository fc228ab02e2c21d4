#pragma once

#include "base/log.h"

/* Sets the options of the LLVM that llvmpipe has loaded, once for the process. Does nothing if
 * LLVM is not a shared library, or lacks them. */
void tune_llvm(void);
/* Beside such another LLVM, llvmpipe has been seen to leave out the last of an odd number of rows.
 */
void warn_of_two_llvms(Log *log);
