#include "batch/leftovers.h"

#include "base/bounds.h"
#include "console/console.h"
#include "support/files.h"
#include "support/listing.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Batch *batch;
    const Shelf *shelf;
    Strings settled; /* the `golden` of each shader whose files are all known; sorted */
    Strings found;
} Search;

static bool sorted_have(Strings sorted, const char *text) {
    const int place = sorted_place(sorted, text);
    return place < sorted.count && same(sorted.at[place], text);
}

/* ---- Candidates ---- */

static void add_members(Strings *found, const Claim *sequence) {
    if (!sequence->frames.count) return;
    const Strings members = sequence_members(sequence->path);
    EACH (path, members) PUSH(lasting, *found, *path);
}

/* Whether the folder `name` may belong to a shader that was left out, or could not be planned. A
 * case or a sweep follows an @, which a shader's own name may hold too. */
static bool may_be_claimed(const Search *search, const char *name) {
    const char *last = path_name(name);
    for (const char *end = last + strlen(last); end > last; end--) {
        if (*end && *end != '@') continue;
        const int length = (int)(end - name);
        if (has_shader_file(text_format(lasting, "%s%.*s", search->shelf->shaders, length, name)))
            return !sorted_have(search->settled, text_format(lasting, "%s%.*s",
                                                             search->shelf->folder, length, name));
    }
    return false;
}

/* Only names that this run's format gives: anything else there is the user's own. */
static bool is_reference(const Search *search, const char *name) {
    const char *model = search->batch->reference_name;
    const size_t digits = strspn(name, "0123456789");
    return starts_with(model, "%05d") ? digits >= 5 && same(name + digits, strchr(model, '.'))
                                      : same(name, model);
}

/* `start` is the shelf's own, or a folder below that with its slash. Links are not followed. */
static void walk(Search *search, const char *start) {
    const Shelf *shelf = search->shelf;
    const bool counts = strlen(start) > strlen(shelf->start) &&
                        !may_be_claimed(search, text_slice(lasting, start, strlen(start) - 1));
    const Strings paths = paths_starting_with(text_format(lasting, "%s%s", shelf->folder, start));
    EACH (path, paths) {
        struct stat facts;
        if (*path_name(*path) == '.' || lstat(*path, &facts) != 0) continue;
        if (S_ISDIR(facts.st_mode)) walk(search, with_slash(*path + strlen(shelf->folder)));
        if (S_ISREG(facts.st_mode) && counts && is_reference(search, path_name(*path)))
            PUSH(lasting, search->found, *path);
    }
}

static Strings settled_shaders(const Batch *batch) {
    bool *has_gap = NEW_ARRAY(lasting, bool, batch->shaders.count);
    EACH (job, batch->jobs) has_gap[job->shader - batch->shaders.at] |= !job->idle;
    Strings settled = {0};
    EACH (shader, batch->shaders)
        if (shader->golden && !shader->is_narrowed && !has_gap[shader - batch->shaders.at])
            PUSH(lasting, settled, shader->golden);
    sort_texts(settled);
    return settled;
}

static Strings find_candidates(const Batch *batch, bool updates) {
    Search search = {batch, .settled = settled_shaders(batch)};
    EACH (shelf, batch->shelves) {
        search.shelf = shelf;
        walk(&search, shelf->start);
    }
    EACH (job, batch->jobs) {
        if (!job->outputs.count) continue;
        if (batch->is_test)
            add_members(&search.found, &(Claim){job->reference, .frames = job->compared.frames});
        else if (updates && job->result == RESULT_OK)
            add_members(&search.found, &job->outputs.at[job->outputs.count - 1]);
    }
    sort_texts(search.found);
    return search.found;
}

/* ---- Those that nothing reads or writes ---- */

static Strings unclaimed(const Batch *batch, Strings candidates) {
    Strings claimed = {0}, left = {0};
    EACH (job, batch->jobs)
        EACH (claim, job->files) {
            /* An input's pattern claims every number, and its files are claimed one by one too. */
            if (!candidates.count || frames_count(claim->frames) >= LIMIT_FRAMES) continue;
            const Strings files = files_of(lasting, claim);
            EACH (file, files) PUSH(lasting, claimed, path_resolve(lasting, *file));
        }
    sort_texts(claimed);
    EACH (path, candidates)
        if ((path == candidates.at || !same(*path, path[-1])) &&
            !sorted_have(claimed, path_resolve(lasting, *path)))
            PUSH(lasting, left, *path);
    return left;
}

static int prune(Strings paths) {
    int status = SV_OK;
    EACH (path, paths) {
        if (unlink(*path) != 0 && errno != ENOENT) {
            status = say_error(SV_OUTPUT, "cannot delete %s: %s", *path, strerror(errno));
            continue;
        }
        say("deleted %s", *path);
        say_json(json_pack("{ss so}", "event", "pruned", "reference", json_text(*path)));
        (void)rmdir(path_folder(lasting, *path)); /* unless there is more in it */
    }
    return status;
}

int settle_leftovers(const Batch *batch, NamedValues options) {
    /* The other shards' frames are not known here. */
    if (named_get(options, "shard", NULL)) return SV_OK;
    listings_forget(); /* they are from before the jobs */
    const Strings paths = unclaimed(batch, find_candidates(batch, named_switch(options, "update")));
    if (named_switch(options, "prune")) return prune(paths);
    EACH (path, paths) {
        if (batch->is_test) say("no shader claims %s", *path);
        say_json(json_pack("{ss so}", "event", "unclaimed", "reference", json_text(*path)));
    }
    if (paths.count && batch->is_test)
        say("--prune deletes %s", paths.count > 1 ? "them" : "it");
    else if (paths.count)
        say_warning("%d frame%s of an earlier reference, such as %s, will fail the comparison; "
                    "--prune deletes them",
                    paths.count, plural(paths.count), paths.at[0]);
    return SV_OK;
}
