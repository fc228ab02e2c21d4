/* FFmpeg does not report every allocation that fails: it may abort, or leave a part out of a file
 * and succeed. So the command stands in for the two functions that it allocates with. */
#pragma once

/* From now on, such a failure ends the process with SV_DEVICE. */
void exit_when_memory_fails(void);
