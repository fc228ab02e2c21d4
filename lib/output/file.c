#include "output/file.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000, POLL_MS = 50, FD_PATH_SIZE = 32 };

static bool fail_path(Log *log, const char *name, int error) {
    char reason[128];
    const char *advice = error == ENOSPC || error == EDQUOT
                             ? "; free some space, or write elsewhere"
                         : error == EPIPE ? "; its reader has stopped"
                                          : "";
    return fail(log, SV_OUTPUT, "cannot write %s: %s%s", name,
                strerror_r(error, reason, sizeof reason), advice);
}

static bool fail_file(const OutFile *file) { return fail_path(file->log, file->name, errno); }

static bool fail_exists(Log *log, const char *name) {
    return fail(log, SV_OUTPUT, "%s exists, and --no-clobber keeps it; choose another name", name);
}

static bool names_descriptor(const char *name) {
    return starts_with(name, "/dev/fd/") || starts_with(name, "/proc/self/fd/") ||
           same(name, "/dev/stderr");
}

bool file_is_stream(const char *name) {
    struct stat facts;
    return same(name, "-") || names_descriptor(name) ||
           (stat(name, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode));
}

bool file_check_absent(Log *log, const char *name) {
    return !path_exists(name) || fail_exists(log, name);
}

bool file_holds(const char *name, const char *text) {
    FILE *file = file_is_stream(name) ? NULL : fopen(name, "rbe");
    if (!file) return false;
    while (*text && getc(file) == (unsigned char)*text) text++;
    const bool holds = !*text && getc(file) == EOF;
    fclose(file);
    return holds;
}

static int folder_length(const char *path) { return (int)(path_name(path) - path); }

static bool make_folders_for(Log *log, const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", folder_length(path), path);
    if (!*folder || path_is_folder(folder)) return true;
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (!path_exists(folder) && mkdir(folder, 0777) && errno != EEXIST)
            return fail_path(log, path, errno);
        *slash = '/';
    }
    return true;
}

static void descriptor_path(const OutFile *file, char path[FD_PATH_SIZE]) {
    snprintf(path, FD_PATH_SIZE, "/proc/self/fd/%d", file->fd);
}

static int link_descriptor(const OutFile *file, const char *to) {
    char from[FD_PATH_SIZE];
    descriptor_path(file, from);
    return linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW);
}

/* Gives a file the name, as a system call would: a negative result leaves its reason in errno. */
typedef int Namer(OutFile *file, const char *name);

/* Finds a hidden name beside the target that `namer` succeeds with. */
static bool take_hidden_name(OutFile *file, Namer *namer, char taken[PATH_MAX]) {
    static atomic_uint serial;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char name[PATH_MAX];
        if (snprintf(name, sizeof name, "%.*s.shadervid-%ld-%u.tmp", folder_length(file->path),
                     file->path, (long)getpid(), serial++) >= PATH_MAX)
            return fail_path(file->log, file->name, ENAMETOOLONG);
        if (namer(file, name) >= 0) {
            memcpy(taken, name, sizeof name);
            return true;
        }
        if (errno != EEXIST) break;
    }
    return fail_file(file);
}

static void announce_temporary(const OutFile *file, const char *name) {
    log_event(file->log, (sv_event){.kind = SV_EVENT_TEMPORARY, .text = name});
}

static int link_or_create(OutFile *file, const char *name) {
    if (file->fd >= 0) return link_descriptor(file, name);
    return file->fd = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* Puts the open file, or else a new one, under a hidden name. */
static bool take_temporary_name(OutFile *file) {
    if (!take_hidden_name(file, link_or_create, file->temporary)) return false;
    announce_temporary(file, file->temporary);
    return true;
}

/* A file with no name vanishes with the process, however that ends. NFS and FAT cannot make one,
 * and without /proc it could never be named. */
static bool open_hidden(OutFile *file) {
    char folder[PATH_MAX], link[FD_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(file->path), file->path);
    file->fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file->fd >= 0) {
        descriptor_path(file, link);
        if (access(link, F_OK) == 0) return true;
        close(file->fd);
        file->fd = -1;
    }
    return take_temporary_name(file);
}

static bool open_regular(OutFile *file) {
    if (!path_follow_links(file->path)) return fail_file(file);
    if (!make_folders_for(file->log, file->path)) return false;
    struct stat old;
    if (stat(file->path, &old)) return errno == ENOENT ? open_hidden(file) : fail_file(file);
    if (S_ISDIR(old.st_mode)) return fail_path(file->log, file->name, EISDIR);
    if (file->keeps_existing) return fail_exists(file->log, file->name);
    if (access(file->path, W_OK)) return fail_file(file);
    if (!open_hidden(file)) return false;
    /* File systems that have no modes refuse this, and lose nothing by it. */
    (void)fchmod(file->fd, old.st_mode & 0777);
    return true;
}

/* Never blocks for long, so that a pipe with no reader does not outlast --timeout. */
static bool open_stream(OutFile *file) {
    if (same(file->path, "-")) {
        file->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        return file->fd >= 0 || fail_file(file);
    }
    struct stat facts;
    const bool is_pipe = stat(file->path, &facts) == 0 && S_ISFIFO(facts.st_mode);
    while ((file->fd = open(file->path, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC)) < 0) {
        if (errno != ENXIO || !is_pipe) return fail_file(file);
        if (!may_continue(file->log)) return false;
        poll(NULL, 0, POLL_MS);
    }
    return true;
}

static OutFile *new_file(Log *log, const char *name) {
    if (strlen(name) >= PATH_MAX - 1) {
        fail_path(log, "an output", ENAMETOOLONG);
        return NULL;
    }
    OutFile *file = allocate(log, 1, sizeof *file);
    if (!file) return NULL;
    file->log = log;
    file->fd = -1;
    snprintf(file->name, sizeof file->name, "%s", same(name, "-") ? "stdout" : name);
    snprintf(file->path, sizeof file->path, "%s", name);
    return file;
}

static OutFile *opened(OutFile *file, bool ok) {
    if (ok) return file;
    file_close(file);
    return NULL;
}

OutFile *file_create(Log *log, const char *name, bool keep_existing) {
    OutFile *file = new_file(log, name);
    if (!file) return NULL;
    file->is_stream = file_is_stream(name);
    file->keeps_existing = keep_existing;
    return opened(file, file->is_stream ? open_stream(file) : open_regular(file));
}

OutFile *file_create_scratch(const OutFile *output) {
    char elsewhere[PATH_MAX];
    snprintf(elsewhere, sizeof elsewhere, "%s/", path_of_scratch_folder());
    OutFile *file = new_file(output->log, output->is_stream ? elsewhere : output->path);
    return file ? opened(file, open_hidden(file)) : NULL;
}

OutFile *file_open_in_place(Log *log, const char *name) {
    OutFile *file = make_folders_for(log, name) ? new_file(log, name) : NULL;
    if (!file) return NULL;
    file->fd = open(name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file->fd >= 0) file->position = file->size = lseek(file->fd, 0, SEEK_END);
    return opened(file, (file->fd >= 0 && file->size >= 0) || fail_file(file));
}

/* A closed pipe or a file size limit raises a signal that would end the caller's program. */
static ssize_t write_without_signals(const OutFile *file, const void *bytes, size_t size) {
    sigset_t signals, before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    const ssize_t written = file->is_stream ? write(file->fd, bytes, size)
                                            : pwrite(file->fd, bytes, size, file->position);
    const int error = errno;
    if (written != (ssize_t)size) sigtimedwait(&signals, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return written;
}

bool file_write(OutFile *file, const void *bytes, size_t size) {
    for (const uint8_t *at = bytes; size;) {
        const ssize_t written = write_without_signals(file, at, size);
        if (written > 0) {
            at += written;
            size -= (size_t)written;
            file->position += written;
            file->size = MAX(file->size, file->position);
        } else if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
            if (!may_continue(file->log)) return false;
            poll(&(struct pollfd){.fd = file->fd, .events = POLLOUT}, 1, POLL_MS);
        } else {
            return fail_path(file->log, file->name, written ? errno : ENOSPC);
        }
    }
    return true;
}

ssize_t file_read_at(OutFile *file, int64_t position, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        const ssize_t got =
            pread(file->fd, (uint8_t *)bytes + done, size - done, position + (int64_t)done);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) {
            fail_file(file);
            return -1;
        }
        done += (size_t)MAX(got, 0);
    }
    return (ssize_t)done;
}

static bool store_write_at(void *file, int64_t position, const void *bytes, size_t size) {
    ((OutFile *)file)->position = position;
    return file_write(file, bytes, size);
}

static ssize_t store_read_at(void *file, int64_t position, void *bytes, size_t size) {
    return file_read_at(file, position, bytes, size);
}

ByteStore file_store(OutFile *file) {
    return (ByteStore){.log = file->log,
                       .name = file->name,
                       .is_stream = file->is_stream,
                       .file = file,
                       .write_at = store_write_at,
                       .read_at = store_read_at};
}

bool file_sync(OutFile *file) {
    return file->is_stream || fsync(file->fd) == 0 || errno == EINVAL || fail_file(file);
}

static int rename_without_replacing(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
    /* NFS has no such rename. */
    if (errno == EEXIST || link(from, to)) return -1;
    return unlink(from);
}

bool file_publish(OutFile *file) {
    if (file->is_stream) return true;
    if (!*file->temporary) {
        if (link_descriptor(file, file->path) == 0) return true;
        if (errno != EEXIST) return fail_file(file);
        /* Only a rename can replace a file in one step. */
        if (!take_temporary_name(file)) return false;
    }
    if ((file->keeps_existing ? rename_without_replacing : rename)(file->temporary, file->path))
        return errno == EEXIST ? fail_exists(file->log, file->name) : fail_file(file);
    *file->temporary = 0;
    return true;
}

static int link_or_move_former(OutFile *file, const char *name) {
    if (link(file->path, name) == 0) {
        announce_temporary(file, name);
        return 0;
    }
    /* FAT has no links. A file that is moved is the only copy, so it is no temporary. */
    return errno == EEXIST ? -1 : rename(file->path, name);
}

static bool keep_former(OutFile *file) {
    struct stat facts;
    if (file->is_stream || file->keeps_existing || lstat(file->path, &facts) ||
        S_ISDIR(facts.st_mode))
        return true;
    return take_hidden_name(file, link_or_move_former, file->former);
}

/* The job has failed already, so a failure here adds nothing. */
static void withdraw(OutFile *file, bool was_published) {
    if (*file->former && rename(file->former, file->path))
        *file->former = 0; /* it stays under its hidden name, rather than be lost */
    else if (!*file->former && was_published && !file->is_stream)
        unlink(file->path);
}

bool files_publish(OutFile *const *files, int count) {
    int done = 0;
    /* Nothing can fail after the last, so it needs no way back. */
    while (done < count && (done == count - 1 || keep_former(files[done])) &&
           file_publish(files[done]))
        done++;
    for (int i = 0; done < count && i <= done; i++) withdraw(files[i], i < done);
    return done == count;
}

void file_close(OutFile *file) {
    if (!file) return;
    if (file->fd >= 0) close(file->fd);
    if (*file->temporary) unlink(file->temporary);
    if (*file->former) unlink(file->former);
    free(file);
}
