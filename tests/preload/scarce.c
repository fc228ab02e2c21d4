/* For LD_PRELOAD. In a forked process, call number FAIL_AT of those that FFmpeg allocates with
 * fails, and the file `struck` appears. */
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *glibc_realloc(void *memory, size_t size) __asm__("__libc_realloc");

static atomic_long countdown;
static pid_t first;

__attribute__((constructor)) static void start(void) {
    const char *number = getenv("FAIL_AT");
    countdown = number ? strtol(number, NULL, 10) : 0;
    first = getpid();
}

static bool strikes(void) {
    if (!first || getpid() == first || --countdown != 0) return false;
    close(creat("struck", 0600));
    errno = ENOMEM;
    return true;
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    return !strikes() && (*memory = memalign(alignment, size)) ? 0 : ENOMEM;
}

void *realloc(void *memory, size_t size) { return strikes() ? NULL : glibc_realloc(memory, size); }
