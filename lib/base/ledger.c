#include "base/ledger.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

/* A place names a file that may not exist yet: "DEVICE:INODE/REST", where the numbers are those of
 * the nearest folder that does. */

typedef struct {
    const Claim *claim;
    const char *path, *place;
    dev_t device; /* these two are 0 if it does not exist */
    ino_t inode;
    bool is_folder; /* one that must be made for a write */
} File;

typedef struct {
    const Claim *claim;
    Pattern spelled, placed;
} Sequence;

typedef struct {
    Arena *arena;
    LIST(File) files;
    LIST(Sequence) sequences;
    Clash clash;
} Ledger;

static const char *place_of(Arena *arena, const char *path) {
    struct stat facts;
    for (const char *rest = path_name(path);; rest--) {
        if (rest > path && rest[-1] != '/') continue;
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(rest - path), path);
        if (stat(*folder ? folder : ".", &facts) == 0)
            return text_format(arena, "%ju:%ju/%s", (uintmax_t)facts.st_dev,
                               (uintmax_t)facts.st_ino, rest);
        if (rest == path) return path;
    }
}

/* The kernel settles ".." and links in a folder that exists; in one that does not, we must. */
static const char *with_folder_settled(Arena *arena, const char *path) {
    const char *folder = path_folder(arena, path);
    if (!*folder || path_is_folder(folder)) return path;
    const char *settled = path_resolve(arena, folder);
    return text_format(arena, "%s%s%s", settled, *path_name(settled) ? "/" : "", path_name(path));
}

static void add_missing_folders(Ledger *ledger, const Claim *claim, const char *place) {
    const char *slash = strchr(place, '/');
    while (claim->is_written && slash && (slash = strchr(slash + 1, '/')))
        PUSH(ledger->arena, ledger->files,
             (File){claim, claim->path, text_slice(ledger->arena, place, (size_t)(slash - place)),
                    .is_folder = true});
}

static void add_file(Ledger *ledger, const Claim *claim, const char *path) {
    Arena *arena = ledger->arena;
    char target[PATH_MAX];
    snprintf(target, sizeof target, "%s", with_folder_settled(arena, path));
    struct stat facts;
    if (stat(target, &facts)) facts = (struct stat){0};
    /* A device or a pipe loses nothing by being read as well. */
    if (facts.st_ino && !S_ISREG(facts.st_mode) && !claim->is_written) return;
    path_follow_links(target); /* a loop of links is reported when the file is opened */
    const char *place = place_of(arena, with_folder_settled(arena, text_copy(arena, target)));
    PUSH(arena, ledger->files, (File){claim, path, place, facts.st_dev, facts.st_ino, false});
    add_missing_folders(ledger, claim, place);
}

static void add_sequence(Ledger *ledger, const Claim *claim) {
    Arena *arena = ledger->arena;
    Sequence sequence = {.claim = claim, .spelled = pattern_parse(arena, claim->path)};
    sequence.placed = sequence.spelled;
    sequence.placed.before = place_of(arena, with_folder_settled(arena, sequence.spelled.before));
    PUSH(arena, ledger->sequences, sequence);
    add_missing_folders(ledger, claim, sequence.placed.before);
}

/* ---- Orders ---- */

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_inode(const void *a, const void *b) {
    return COMPARE(((const File *)a)->inode, ((const File *)b)->inode);
}

static int identity_order(const File *a, const File *b) {
    if (a->inode != b->inode) return by_inode(a, b);
    return a->inode ? COMPARE(a->device, b->device) : strcmp(a->place, b->place);
}

static int by_identity(const void *a, const void *b) {
    const int order = identity_order(a, b);
    return order ? order : COMPARE(((const File *)a)->claim, ((const File *)b)->claim);
}

static int by_place(const void *a, const void *b) {
    return strcmp(((const File *)a)->place, ((const File *)b)->place);
}

static int by_start(const void *a, const void *b) {
    const Sequence *first = a, *second = b;
    const int order = strcmp(first->placed.before, second->placed.before);
    return order ? order : COMPARE(first->claim, second->claim);
}

#define SORT(list, order) \
    ((list).count ? qsort((list).at, (size_t)(list).count, sizeof *(list).at, order) : (void)0)

/* ---- Members of sequences ---- */

/* The member's number, or -1. */
static int64_t member_at(const Sequence *sequence, const char *place) {
    const int64_t number = pattern_match(&sequence->placed, place);
    return number >= 0 && frames_include(sequence->claim->frames, number) ? number : -1;
}

static const char *member_path(Arena *arena, const Sequence *sequence, int64_t number) {
    char path[PATH_MAX];
    pattern_expand(&sequence->spelled, number, path);
    return text_copy(arena, path);
}

static bool is_linked(const Ledger *ledger, int known, DIR *folder, const struct dirent *entry) {
    struct stat facts;
    if (entry->d_type == DT_UNKNOWN
            ? fstatat(dirfd(folder), entry->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
                  S_ISLNK(facts.st_mode)
            : entry->d_type == DT_LNK)
        return true;
    return known && bsearch(&(File){.inode = entry->d_ino}, ledger->files.at, (size_t)known,
                            sizeof(File), by_inode);
}

static void close_folder(void *folder) { closedir(folder); }

/* A member that is a link may be any file, so it joins the single files, of which the first `known`
 * are in order. The sequences from `first` to before `end` share a folder. */
static void add_linked_members(Ledger *ledger, int known, const Sequence *first,
                               const Sequence *end) {
    Arena *arena = ledger->arena;
    const char *place = path_folder(arena, first->placed.before);
    void **folder = arena_defer(arena, close_folder);
    *folder = opendir(
        path_resolve(arena, text_format(arena, "%s.", path_folder(arena, first->spelled.before))));
    if (!*folder) return;
    for (const struct dirent *entry; (entry = readdir(*folder));) {
        if (!is_linked(ledger, known, *folder, entry)) continue;
        const char *member = text_format(arena, "%s%s", place, entry->d_name);
        for (const Sequence *sequence = first; sequence < end; sequence++) {
            const int64_t number = member_at(sequence, member);
            if (number >= 0)
                add_file(ledger, sequence->claim, member_path(arena, sequence, number));
        }
    }
    closedir(*folder);
    *folder = NULL;
}

static bool share_folder(const Sequence *a, const Sequence *b) {
    const char *first = a->placed.before, *second = b->placed.before;
    const ptrdiff_t length = path_name(first) - first;
    return path_name(second) - second == length && !strncmp(first, second, (size_t)length);
}

static void add_all_linked_members(Ledger *ledger) {
    const int known = ledger->files.count;
    const Sequence *first = ledger->sequences.at;
    EACH (last, ledger->sequences) {
        if (last + 1 < ledger->sequences.at + ledger->sequences.count &&
            share_folder(last, last + 1))
            continue;
        add_linked_members(ledger, known, first, last + 1);
        first = last + 1;
    }
}

/* ---- Clashes ---- */

static bool note_clash(Ledger *ledger, File a, File b) {
    if ((!a.claim->is_written && !b.claim->is_written) || (a.is_folder && b.is_folder))
        return false;
    const bool a_is_other = !a.claim->is_written || (b.claim->is_written && a.claim < b.claim);
    const File *other = a_is_other ? &a : &b, *writer = a_is_other ? &b : &a;
    if (!other->claim->is_written && writer->is_folder) return false;
    ledger->clash =
        (Clash){other->is_folder ? writer->path : other->path, writer->claim, other->claim};
    return true;
}

/* The files are by identity. Each meets the first write, read and folder among its equals. */
static bool files_clash(Ledger *ledger) {
    enum { KINDS = 3 };
    const File *firsts[KINDS] = {NULL};
    EACH (file, ledger->files) {
        if (file > ledger->files.at && identity_order(file - 1, file))
            memset(firsts, 0, sizeof firsts);
        for (int kind = 0; kind < KINDS; kind++)
            if (firsts[kind] && note_clash(ledger, *firsts[kind], *file)) return true;
        const int kind = file->is_folder ? 2 : file->claim->is_written;
        if (!firsts[kind]) firsts[kind] = file;
    }
    return false;
}

static bool note_member(Ledger *ledger, const Sequence *sequence, int64_t number, File file) {
    return note_clash(
        ledger, file,
        (File){sequence->claim, .path = member_path(ledger->arena, sequence, number)});
}

/* The files are by place, so those that start as the sequence's members do stand together. */
static bool meets_file(Ledger *ledger, const Sequence *sequence) {
    const char *start = sequence->placed.before;
    int index = 0;
    for (int end = ledger->files.count; index < end;) {
        const int middle = index + (end - index) / 2;
        if (strcmp(ledger->files.at[middle].place, start) < 0)
            index = middle + 1;
        else
            end = middle;
    }
    for (; index < ledger->files.count && starts_with(ledger->files.at[index].place, start);
         index++) {
        const File *file = &ledger->files.at[index];
        const int64_t number =
            file->claim == sequence->claim ? -1 : member_at(sequence, file->place);
        if (number >= 0 && note_member(ledger, sequence, number, *file)) return true;
    }
    return false;
}

static bool end_alike(const char *a, const char *b) {
    const size_t shorter = MIN(strlen(a), strlen(b));
    return same(a + strlen(a) - shorter, b + strlen(b) - shorter);
}

/* `b` starts as `a` does, as a1%d.png does with a%d.png. */
static bool sequences_meet(Ledger *ledger, const Sequence *a, const Sequence *b) {
    const char next = b->placed.before[strlen(a->placed.before)];
    if ((!a->claim->is_written && !b->claim->is_written) || (next && !is_digit(next)) ||
        !end_alike(a->placed.after, b->placed.after))
        return false;
    const bool a_is_shorter = frames_count(a->claim->frames) < frames_count(b->claim->frames);
    const Sequence *walked = a_is_shorter ? a : b, *other = a_is_shorter ? b : a;
    EACH (run, walked->claim->frames)
        for (int64_t i = 0, own = run->first; i < run->count; i++, own += run->step) {
            char place[PATH_MAX];
            pattern_expand(&walked->placed, own, place);
            const int64_t number = member_at(other, place);
            if (number >= 0)
                return note_member(
                    ledger, other, number,
                    (File){walked->claim, .path = member_path(ledger->arena, walked, own)});
        }
    return false;
}

static bool sequences_clash(Ledger *ledger) {
    EACH (sequence, ledger->sequences) {
        if (meets_file(ledger, sequence)) return true;
        const Sequence *end = ledger->sequences.at + ledger->sequences.count;
        for (const Sequence *next = sequence + 1;
             next < end && starts_with(next->placed.before, sequence->placed.before); next++)
            if (sequences_meet(ledger, sequence, next)) return true;
    }
    return false;
}

Clash claims_clash(Arena *arena, Claims claims) {
    Ledger ledger = {.arena = arena_child(arena)};
    EACH (claim, claims) {
        if (claim->frames.count)
            add_sequence(&ledger, claim);
        else
            add_file(&ledger, claim, claim->path);
    }
    SORT(ledger.sequences, by_start);
    SORT(ledger.files, by_identity);
    add_all_linked_members(&ledger);
    SORT(ledger.files, by_identity);
    if (!files_clash(&ledger)) {
        SORT(ledger.files, by_place);
        sequences_clash(&ledger);
    }
    if (ledger.clash.path) ledger.clash.path = text_copy(arena, ledger.clash.path);
    arena_free(ledger.arena);
    return ledger.clash;
}
