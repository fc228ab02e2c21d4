#pragma once

/* Sets the options of the LLVM that llvmpipe has loaded, once for the process. Does nothing if
 * LLVM is not a shared library, or lacks them. */
void tune_llvm(void);
