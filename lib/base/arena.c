#include "base/arena.h"

#include "base/bounds.h"

#include <stdalign.h>

/* ASan sees only whole blocks, so for fuzzing it is told where each object ends. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)(at), (void)(size))
enum { GAP = 0 };
#endif

enum { BLOCK_SIZE = 64 * 1024 };

struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

struct ArenaCleanup {
    struct ArenaCleanup *next;
    void (*release)(void *object);
    void *object;
};

void (*arena_exhausted)(void);

static Arena *root_of(Arena *arena) { return arena->root ? arena->root : arena; }

bool arena_try(Arena *arena, void (*work)(void *context), void *context) {
    Arena *volatile const root = root_of(arena); /* it must survive longjmp() */
    jmp_buf *const outer = root->escape;
    jmp_buf escape;
    root->escape = &escape;
    if (setjmp(escape)) {
        root->escape = outer;
        return false;
    }
    work(context);
    root->escape = outer;
    return true;
}

void arena_escape(Arena *arena) { longjmp(*root_of(arena)->escape, 1); }

void reject(Arena *arena, sv_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    log_failure_v(arena->log, status, format, args);
    va_end(args);
    arena_escape(arena);
}

static void charge(Arena *arena, size_t size) {
    Arena *root = root_of(arena);
    if (arena->log && size > LIMIT_PARSE_MB * MEGABYTE - root->total)
        reject(arena, SV_INPUT, "reading the shader takes more than the limit of %d MB",
               LIMIT_PARSE_MB);
    root->total += size;
    arena->size += size;
}

static _Noreturn void give_up_for_memory(Arena *arena) {
    if (!arena->log) arena_exhausted();
    fail_memory(arena->log);
    arena_escape(arena);
}

static struct ArenaBlock *add_block(Arena *arena, size_t size) {
    charge(arena, size);
    struct ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block) give_up_for_memory(arena);
    block->size = size;
    /* A block made for one large object goes second, so that the first keeps filling. */
    struct ArenaBlock **link =
        size != BLOCK_SIZE && arena->blocks ? &arena->blocks->next : &arena->blocks;
    block->next = *link;
    *link = block;
    return block;
}

static size_t aligned(size_t size) { return (size + 15) & ~(size_t)15; }

void *arena_alloc(Arena *arena, size_t wanted) {
    const size_t size = aligned(wanted) + GAP;
    struct ArenaBlock *block = arena->blocks;
    if (!block || size > BLOCK_SIZE || block->size - block->used < size)
        block = add_block(arena, MAX(size, BLOCK_SIZE));
    unsigned char *object = block->bytes + block->used;
    block->used += size;
    ASAN_POISON_MEMORY_REGION(object + wanted, size - wanted);
    return object;
}

/* Frees the block that a large list has outgrown. */
static void drop_block(Arena *arena, const void *bytes) {
    for (struct ArenaBlock **link = &arena->blocks; *link; link = &(*link)->next) {
        struct ArenaBlock *block = *link;
        if (block->bytes != bytes) continue;
        *link = block->next;
        root_of(arena)->total -= block->size;
        arena->size -= block->size;
        free(block);
        return;
    }
}

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (items && count < *capacity) return items;
    const int larger = MAX(4, count + count / 2 + 1);
    void *moved = arena_alloc(arena, (size_t)larger * item_size);
    if (items) {
        memcpy(moved, items, (size_t)MIN(count, *capacity) * item_size);
        if ((size_t)*capacity * item_size > MEGABYTE) drop_block(arena, items);
    }
    *capacity = larger;
    return moved; /* NOLINT(clang-analyzer-unix.Malloc): the block dropped is the old one */
}

void **arena_defer(Arena *arena, void (*release)(void *object)) {
    struct ArenaCleanup *cleanup = NEW(arena, struct ArenaCleanup);
    *cleanup = (struct ArenaCleanup){.next = arena->cleanups, .release = release};
    arena->cleanups = cleanup;
    return &cleanup->object;
}

static void release_child(void *child) { arena_free(child); }

Arena *arena_child(Arena *parent) {
    Arena *child = NEW(parent, Arena);
    *child = (Arena){.log = parent->log, .root = root_of(parent)};
    *arena_defer(parent, release_child) = child;
    return child;
}

void arena_free(Arena *arena) {
    for (; arena->cleanups; arena->cleanups = arena->cleanups->next)
        if (arena->cleanups->object) arena->cleanups->release(arena->cleanups->object);
    while (arena->blocks) {
        struct ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    root_of(arena)->total -= arena->size;
    arena->size = 0;
}
