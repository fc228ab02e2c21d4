#include "parts/journal.h"

#include "base/path.h"
#include "base/text.h"
#include "output/file.h"
#include "parts/work.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#define JOURNAL_MAGIC "shadervid-journal/"

enum { LINE_SIZE = 128, HEADER_SIZE = 1024 };

struct Journal {
    const Destination *destination;
    OutFile *file;
    pthread_mutex_t lock; /* guards the file */
    int64_t numbers;      /* one more than the highest frame number wanted */
    uint8_t *finished;    /* a bit for each number */
};

static bool digest_frame(const Journal *journal, int64_t number, char digest[DIGEST_SIZE]) {
    const Destination *destination = journal->destination;
    char path[PATH_MAX];
    if (is_sequence(destination)) pattern_expand(&destination->pattern, number, path);
    return digest_file(destination->plan->log, is_sequence(destination) ? path : destination->name,
                       digest);
}

bool journal_has(const Journal *journal, int64_t number) {
    return journal->finished[number / 8] >> number % 8 & 1;
}

/* A line that was cut short, or whose file has changed, only means that the frame is drawn again.
 */
static bool read_entry(Journal *journal, const char *line) {
    char *rest, digest[DIGEST_SIZE];
    const int64_t number = strtoll(line, &rest, 10);
    if (*rest != ' ' || number < 0 || number >= journal->numbers) return true;
    if (!may_continue(journal->file->log) || !digest_frame(journal, number, digest)) return false;
    if (*digest && same(digest, rest + 1))
        journal->finished[number / 8] |= (uint8_t)(1 << number % 8);
    return true;
}

/* ---- The header ---- */

/* One that was cut short is as good as none. */
typedef enum { HEADER_NONE, HEADER_OURS, HEADER_OTHER, HEADER_TOO_NEW } HeaderState;

typedef struct {
    HeaderState state;
    int size;
    char renderer[RENDERER_SIZE];
} Header;

/* Ends the line at `*at`, and moves past it. NULL if it has no end. */
static const char *take_line(char **at) {
    char *line = *at, *end = strchr(line, '\n');
    if (!end) return NULL;
    *end = 0;
    *at = end + 1;
    return line;
}

static Header read_header(int fd, const JobName *ours) {
    char text[HEADER_SIZE] = "", *at = text;
    if (pread(fd, text, sizeof text - 1, 0) <= 0) return (Header){.state = HEADER_NONE};
    const long version =
        starts_with(text, JOURNAL_MAGIC) ? strtol(text + strlen(JOURNAL_MAGIC), NULL, 10) : 0;
    if (version > 2) return (Header){.state = HEADER_TOO_NEW};
    const char *first = take_line(&at), *second = version == 2 ? take_line(&at) : "";
    if (!first || !second) return (Header){.state = HEADER_NONE};
    JobName job = {0};
    Header header = {.size = (int)(at - text)};
    const bool readable = version > 0 && sscanf(first, "%*s job=%64s", job.hash) == 1 &&
                          (version == 1 || sscanf(second, "detail=%64s renderer=%255[^\n]",
                                                  job.detail, header.renderer) >= 1);
    header.state = readable && is_same_job(&job, ours) ? HEADER_OURS : HEADER_OTHER;
    return header;
}

/* A reader of version 1 takes a first line of over 128 bytes for a torn one, and writes over it.
 * So what version 2 adds has a line of its own. */
static bool write_header(OutFile *file, const Destination *destination) {
    const char *renderer = destination->plan->renderer;
    char text[HEADER_SIZE];
    snprintf(text, sizeof text, JOURNAL_MAGIC "2 job=%s\ndetail=%s renderer=%.*s\n",
             destination->job.hash, destination->job.detail, (int)strcspn(renderer, "\n"),
             renderer);
    return file_write(file, text, strlen(text));
}

/* ---- The file ---- */

void journal_path(const Destination *destination, char path[JOURNAL_PATH_SIZE]) {
    const Settings *settings = &destination->plan->settings;
    const char *before = is_sequence(destination) ? destination->pattern.before : destination->name;
    char shard[32] = "";
    /* Shards may share a folder, from machines that cannot safely share a file. */
    if (settings->shards)
        snprintf(shard, sizeof shard, ".%dof%d", settings->shard, settings->shards);
    snprintf(path, JOURNAL_PATH_SIZE, "%.*s.%s%s.resume", (int)(path_name(before) - before), before,
             path_name(destination->name), shard);
}

const char *journal_renderer(Arena *arena, const Destination *destination) {
    char path[JOURNAL_PATH_SIZE];
    journal_path(destination, path);
    const int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) return NULL;
    const Header header = read_header(fd, &destination->job);
    close(fd);
    return header.state == HEADER_OURS ? text_copy(arena, header.renderer) : NULL;
}

/* Leaves the file's position after its last whole line, so that a torn one is overwritten. */
static bool read_entries(Journal *journal) {
    for (OutFile *file = journal->file;;) {
        char line[LINE_SIZE];
        const ssize_t size = file_read_at(file, file->position, line, sizeof line);
        if (size < 0) return false;
        char *end = memchr(line, '\n', (size_t)size);
        if (!end) return true;
        *end = 0;
        if (!read_entry(journal, line)) return false;
        file->position += end + 1 - line;
    }
}

static bool open_file(Journal *journal) {
    const Destination *destination = journal->destination;
    char path[JOURNAL_PATH_SIZE];
    journal_path(destination, path);
    OutFile *file = journal->file = file_open_in_place(destination->plan->log, path);
    if (!file || !lock_work(file->log, file->fd, path)) return false;
    const Header header = read_header(file->fd, &destination->job);
    if (header.state == HEADER_TOO_NEW) return fail_later_release(file->log, SV_USAGE, file->name);
    if (header.state == HEADER_OTHER) return fail_other_job(file->log, file->name);
    file->position = header.size;
    return header.state == HEADER_OURS ? read_entries(journal) : write_header(file, destination);
}

Journal *journal_open(const Destination *destination) {
    Log *log = destination->plan->log;
    Journal *journal = allocate(log, 1, sizeof *journal);
    if (!journal) return NULL;
    *journal = (Journal){.destination = destination, .lock = PTHREAD_MUTEX_INITIALIZER};
    EACH (run, destination->plan->needs.frames)
        journal->numbers = MAX(journal->numbers, run->first + (run->count - 1) * run->step + 1);
    journal->finished = allocate(log, (size_t)journal->numbers / 8 + 1, 1);
    if (journal->finished && open_file(journal)) return journal;
    journal_close(journal);
    return NULL;
}

bool journal_add(Journal *journal, int64_t number) {
    char digest[DIGEST_SIZE], line[LINE_SIZE];
    if (!digest_frame(journal, number, digest)) return false;
    snprintf(line, sizeof line, "%" PRId64 " %s\n", number, digest);
    pthread_mutex_lock(&journal->lock);
    const bool written = file_write(journal->file, line, strlen(line));
    pthread_mutex_unlock(&journal->lock);
    return written;
}

void journal_close(Journal *journal) {
    if (!journal) return;
    file_close(journal->file);
    free(journal->finished);
    free(journal);
}
