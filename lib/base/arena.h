/* Memory for everything that is worked out from text: options, syntax trees, scenes and plans.
 * All of it is freed at once, so the code that builds it needs no clean-up paths. That code runs
 * inside arena_try(), and gives up with reject(). A failed allocation gives up the same way.
 *
 * An arena with no log, such as one that is all zeros, belongs to no job. It has no limit and needs
 * no arena_try(). The command's arenas are of that kind. */
#pragma once

#include "base/log.h"

#include <setjmp.h>

typedef struct Arena Arena;
struct Arena {
    Log *log;
    Arena *root; /* holds the escape and the running total; NULL in the root itself */
    jmp_buf *escape;
    struct ArenaBlock *blocks;
    struct ArenaCleanup *cleanups;
    size_t size, total;
};

/* Called when an arena with no log finds no memory. It must not return. */
extern void (*arena_exhausted)(void);

/* Runs `work`. Returns false if it gave up, with the reason in the log. */
bool arena_try(Arena *arena, void (*work)(void *context), void *context);
PRINTF(3) _Noreturn void reject(Arena *arena, sv_status status, const char *format, ...);
/* Gives up after a failure that is already in the log. */
_Noreturn void arena_escape(Arena *arena);

/* Zeroed, and never NULL. */
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size);
#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

/* Returns a slot. When the arena is freed, `release` is called on what the slot then holds. */
void **arena_defer(Arena *arena, void (*release)(void *object));
/* An arena that can be freed early, and is freed with its parent at the latest. */
Arena *arena_child(Arena *parent);
/* Leaves the arena empty and usable. */
void arena_free(Arena *arena);

#define LIST(Type)           \
    struct {                 \
        Type *at;            \
        int count, capacity; \
    }
void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size);
#define PUSH(arena, list, ...)                                                   \
    do {                                                                         \
        const __typeof__(*(list).at) pushed_ = __VA_ARGS__;                      \
        (list).at = arena_grow(arena, (list).at, (list).count, &(list).capacity, \
                               sizeof(__typeof__(*(list).at)));                  \
        (list).at[(list).count++] = pushed_;                                     \
    } while (0)
/* Points `item` at each element in turn. The list must not grow meanwhile. */
#define EACH(item, list) \
    for (__typeof__(&*(list).at) item = (list).at; item && item < (list).at + (list).count; item++)

typedef LIST(const char *) Strings;

typedef struct {
    const char *name, *value;
} NamedValue;
typedef LIST(NamedValue) NamedValues;
