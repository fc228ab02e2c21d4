#include "support/listing.h"

#include "base/path.h"
#include "base/pattern.h"
#include "support/strings.h"

#include <search.h>

typedef struct {
    const char *folder;
    Strings paths; /* sorted */
} Listing;

static void *listings; /* a tree of tsearch() */

static int by_folder(const void *a, const void *b) {
    return strcmp(((const Listing *)a)->folder, ((const Listing *)b)->folder);
}

static Strings paths_in(const char *folder) {
    Listing *const *known = tfind(&(Listing){.folder = folder}, &listings, by_folder);
    if (known) return (*known)->paths;
    Listing *listing = NEW(lasting, Listing);
    *listing = (Listing){folder, path_list(lasting, folder)};
    EACH (name, listing->paths) *name = text_format(lasting, "%s%s", folder, *name);
    sort_texts(listing->paths);
    if (!tsearch(listing, &listings, by_folder)) out_of_memory();
    return listing->paths;
}

Strings paths_starting_with(const char *start) {
    const Strings all = paths_in(path_folder(lasting, start));
    const int first = sorted_place(all, start);
    int count = 0;
    while (first + count < all.count && starts_with(all.at[first + count], start)) count++;
    return (Strings){count ? all.at + first : NULL, count, count};
}

typedef struct {
    Arena arena;
    const char *pattern;
    Strings found;
} Search;

static void find_members(void *context) {
    Search *search = context;
    const Pattern pattern = pattern_parse(&search->arena, search->pattern);
    if (!pattern.digits) return;
    const Strings paths = paths_starting_with(pattern.before);
    EACH (path, paths)
        if (pattern_match(&pattern, *path) >= 0) PUSH(lasting, search->found, *path);
}

/* The pattern is the user's, and may be refused. */
Strings sequence_members(const char *pattern) {
    Log log;
    log_init(&log);
    Search search = {.arena.log = &log, .pattern = pattern};
    arena_try(&search.arena, find_members, &search);
    arena_free(&search.arena);
    log_destroy(&log);
    return search.found;
}

static void leave_in_arena(void *listing) { (void)listing; }

void listings_forget(void) {
    tdestroy(listings, leave_in_arena);
    listings = NULL;
}
