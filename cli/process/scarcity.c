#include "process/scarcity.h"

#include <dlfcn.h>
#include <errno.h>
#include <shadervid.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* A sanitizer's runtime may allocate before it is ready for checked code. */
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))

typedef union {
    void *address;
    int (*posix_memalign)(void **, size_t, size_t);
    void *(*realloc)(void *, size_t);
} Allocator;

static bool failure_is_fatal;

void exit_when_memory_fails(void) { failure_is_fatal = true; }

UNCHECKED static Allocator original(void *_Atomic *known, const char *name) {
    if (!*known) *known = dlsym(RTLD_NEXT, name);
    return (Allocator){*known};
}

UNCHECKED int posix_memalign(void **memory, size_t alignment, size_t size) {
    static void *_Atomic known;
    const int error = original(&known, "posix_memalign").posix_memalign(memory, alignment, size);
    if (error == ENOMEM && failure_is_fatal) _exit(SV_DEVICE);
    return error;
}

UNCHECKED void *realloc(void *memory, size_t size) {
    static void *_Atomic known;
    void *moved = original(&known, "realloc").realloc(memory, size);
    if (!moved && size && failure_is_fatal) _exit(SV_DEVICE);
    return moved;
}
