#include "process/scarcity.h"

#include <dlfcn.h>
#include <errno.h>
#include <shadervid.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static bool failure_is_fatal;

void exit_when_memory_fails(void) { failure_is_fatal = true; }

/* A sanitizer has an allocator of its own, and uses it before anything here has run. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

typedef union {
    void *address;
    int (*posix_memalign)(void **, size_t, size_t);
    void *(*realloc)(void *, size_t);
} Allocator;

static Allocator next_memalign, next_realloc;

/* It runs before any library's constructor. A look-up at the first call would be too late: that
 * may come from inside dlerror(), whose message dlsym() frees. */
static void find_allocators(void) {
    next_memalign.address = dlsym(RTLD_NEXT, "posix_memalign");
    next_realloc.address = dlsym(RTLD_NEXT, "realloc");
}

__attribute__((section(".preinit_array"),
               used)) static void (*const at_start)(void) = find_allocators;

int posix_memalign(void **memory, size_t alignment, size_t size) {
    const int error = next_memalign.posix_memalign(memory, alignment, size);
    if (error == ENOMEM && failure_is_fatal) _exit(SV_DEVICE);
    return error;
}

void *realloc(void *memory, size_t size) {
    void *moved = next_realloc.realloc(memory, size);
    if (!moved && size && failure_is_fatal) _exit(SV_DEVICE);
    return moved;
}

#endif
