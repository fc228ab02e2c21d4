#include "parts/journal.h"

#include "base/path.h"
#include "output/file.h"
#include "parts/work.h"

#include <inttypes.h>

#define JOURNAL_MAGIC "shadervid-journal/"
#define JOURNAL_HEADER JOURNAL_MAGIC "1 job="

enum { LINE_SIZE = 128 };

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

static bool read_header(const Journal *journal, const char *line) {
    const OutFile *file = journal->file;
    if (starts_with(line, JOURNAL_MAGIC) && !starts_with(line, JOURNAL_HEADER))
        return fail_later_release(file->log, SV_USAGE, file->name);
    return (starts_with(line, JOURNAL_HEADER) &&
            same(line + strlen(JOURNAL_HEADER), journal->destination->job)) ||
           fail_other_job(file->log, file->name);
}

/* Leaves the file's position after its last whole line, so that a torn one is overwritten. */
static bool read_lines(Journal *journal) {
    OutFile *file = journal->file;
    for (file->position = 0;;) {
        char line[LINE_SIZE];
        const ssize_t size = file_read_at(file, file->position, line, sizeof line);
        if (size < 0) return false;
        char *end = memchr(line, '\n', (size_t)size);
        if (!end) return true;
        *end = 0;
        if (!(file->position ? read_entry(journal, line) : read_header(journal, line)))
            return false;
        file->position += end + 1 - line;
    }
}

static bool open_file(Journal *journal) {
    const Destination *destination = journal->destination;
    const Settings *settings = &destination->plan->settings;
    const char *before = is_sequence(destination) ? destination->pattern.before : destination->name;
    char shard[32] = "", path[2 * PATH_MAX];
    /* Shards may share a folder, from machines that cannot safely share a file. */
    if (settings->shards)
        snprintf(shard, sizeof shard, ".%dof%d", settings->shard, settings->shards);
    snprintf(path, sizeof path, "%.*s.%s%s.resume", (int)(path_name(before) - before), before,
             path_name(destination->name), shard);
    OutFile *file = journal->file = file_open_in_place(destination->plan->log, path);
    if (!file || !lock_work(file->log, file->fd, path) || !read_lines(journal)) return false;
    if (file->position) return true;
    char header[LINE_SIZE];
    snprintf(header, sizeof header, JOURNAL_HEADER "%s\n", destination->job);
    return file_write(file, header, strlen(header));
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
