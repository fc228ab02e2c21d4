/* Puts the library's calloc() and aligned_alloc(), which give the engine all the memory that a
 * shader reaches, between pages that cannot be touched. make/test.mk sends the calls here. */
#pragma once

#include "base/util.h"

#include <pthread.h>
#include <sys/mman.h>

enum { GUARD_BYTES = 64 << 20, MOST_GUARDED = 4096 };

typedef struct {
    void *memory, *pages;
    size_t size; /* of the pages, guards included */
} Guarded;

static struct {
    pthread_mutex_t lock;
    Guarded live[MOST_GUARDED];
    int count;
    bool at_start; /* the memory touches the guard before it, and not the one after it */
} guards = {PTHREAD_MUTEX_INITIALIZER};

void *guarded_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");
void *guarded_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void guarded_free(void *memory) __asm__("__wrap_free");
void *plain_calloc(size_t count, size_t size) __asm__("__real_calloc");
void plain_free(void *memory) __asm__("__real_free");

void *guarded_aligned_alloc(size_t alignment, size_t size) {
    const size_t open = (size / 65536 + 1) * 65536, all = open + 2UL * GUARD_BYTES;
    char *pages = mmap(NULL, all, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + GUARD_BYTES, open, PROT_READ | PROT_WRITE)) abort();
    char *memory = pages + GUARD_BYTES + (guards.at_start ? 0 : (open - size) & -alignment);
    pthread_mutex_lock(&guards.lock);
    if (guards.count == MOST_GUARDED) abort();
    guards.live[guards.count++] = (Guarded){memory, pages, all};
    pthread_mutex_unlock(&guards.lock);
    return memory;
}

/* Single objects, such as an arena's many blocks, are left alone. */
void *guarded_calloc(size_t count, size_t size) {
    return count == 1 ? plain_calloc(count, size)
                      : guarded_aligned_alloc(size == 1 ? 16 : MIN(size & -size, 16), count * size);
}

void guarded_free(void *memory) {
    Guarded found = {0};
    pthread_mutex_lock(&guards.lock);
    for (int i = guards.count - 1; i >= 0 && !found.pages; i--) {
        if (guards.live[i].memory != memory) continue;
        found = guards.live[i];
        guards.live[i] = guards.live[--guards.count];
    }
    pthread_mutex_unlock(&guards.lock);
    if (found.pages)
        munmap(found.pages, found.size);
    else
        plain_free(memory);
}
