#include "base/path.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? text_slice(arena, name, (size_t)(dot - name)) : name;
}

const char *path_folder(Arena *arena, const char *path) {
    return text_slice(arena, path, (size_t)(path_name(path) - path));
}

const char *path_with_slashes(Arena *arena, const char *path) {
    char *copy = text_copy(arena, path);
    for (char *at = copy; (at = strchr(at, '\\'));) *at = '/';
    return copy;
}

const char *path_join(Arena *arena, const char *folder, const char *path) {
    if (!folder || !*folder || *path == '/' || path_is_url(path)) return path;
    return text_format(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", path);
}

const char *path_resolve(Arena *arena, const char *path) {
    char real[PATH_MAX];
    if (realpath(path, real)) return text_copy(arena, real);
    if (!realpath(*path == '/' ? "/" : ".", real)) return text_copy(arena, path);
    const char *resolved = text_copy(arena, real);
    /* Nothing so long can be opened, and each step below takes memory. */
    if (strlen(path) >= PATH_MAX) return path_join(arena, resolved, path + strspn(path, "/"));
    while (*(path += strspn(path, "/"))) {
        const char *step = text_slice(arena, path, strcspn(path, "/"));
        path += strlen(step);
        if (same(step, "..")) {
            const size_t slash = (size_t)(path_name(resolved) - resolved) - 1;
            resolved = text_slice(arena, resolved, MAX(slash, 1));
        } else if (!same(step, ".")) {
            resolved = path_join(arena, resolved, step);
            if (realpath(resolved, real)) resolved = text_copy(arena, real);
        }
    }
    return resolved;
}

bool path_follow_links(char path[PATH_MAX]) {
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX];
    for (int depth = 0; depth < MOST_LINKS; depth++) {
        const ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0) return true;
        const ptrdiff_t kept = link[0] == '/' ? 0 : path_name(path) - path;
        errno = ENAMETOOLONG;
        if (kept + length >= PATH_MAX) return false;
        memcpy(path + kept, link, (size_t)length);
        path[kept + length] = 0;
    }
    errno = ELOOP;
    return false;
}

const char *path_of_default_output(Arena *arena, const char *stem, int shard,
                                   const char *extension) {
    return shard ? text_format(arena, "%s.%d.%s", stem, shard, extension)
                 : text_format(arena, "%s.%s", stem, extension);
}

const char *path_of_scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool path_is_url(const char *path) {
    const size_t scheme =
        strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+");
    return scheme > 1 && starts_with(path + scheme, "://");
}

bool path_exists(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0;
}

bool path_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool path_is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool paths_are_one_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static void close_folder(void *folder) { closedir(folder); }

static int by_natural_order(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

Strings path_list(Arena *arena, const char *folder) {
    Strings names = {0};
    void **open = arena_defer(arena, close_folder);
    *open = opendir(*folder ? folder : ".");
    if (!*open) return names;
    for (const struct dirent *entry; (entry = readdir(*open));)
        if (!word_in(entry->d_name, ".|..")) PUSH(arena, names, text_copy(arena, entry->d_name));
    closedir(*open);
    *open = NULL;
    if (names.count) qsort(names.at, (size_t)names.count, sizeof *names.at, by_natural_order);
    return names;
}
