/* Whole jobs on files in a scratch folder, with their pixels as text. */
#pragma once

#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#undef fail /* cmocka has its own */
#include <cmocka.h>

static Arena scratch;
static Builder warnings; /* of the last job */

/* Makes the folders on the way. */
static inline void save_bytes(const char *path, const void *bytes, size_t size) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(text_slice(&scratch, path, (size_t)(slash - path)), 0700);
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void save(const char *path, const char *text) {
    save_bytes(path, text, strlen(text));
}

static inline void note_warning(const sv_event *event, void *user) {
    (void)user;
    if (event->kind == SV_EVENT_WARNING) append_format(&scratch, &warnings, "%s\n", event->text);
}

/* `options` has NAME=VALUE with spaces between. The job is one pixel at one frame a second. */
static inline sv_job *small_job(const char *shader, const char *options) {
    sv_job *job = sv_job_new();
    warnings = (Builder){0};
    sv_job_on_event(job, note_warning, NULL);
    const char *all =
        text_format(&scratch, "shader=%s size=1 fps=1 duration=20 device=reference threads=1 %s",
                    shader, options);
    const Strings words = text_split(&scratch, all, ' ');
    EACH (word, words) {
        const char *value = strchr(*word, '=');
        if (value &&
            sv_job_set(job, text_slice(&scratch, *word, (size_t)(value - *word)), value + 1))
            break;
    }
    return job;
}

/* The first `channels` bytes of the top left pixel in each of the frames, with commas between the
 * frames. After a failure, its message. */
static inline const char *shown(const char *shader, const char *options, int frames, int channels) {
    enum { WIDEST = 100 };
    static uint8_t pixels[WIDEST][WIDEST][4];
    sv_job *job = small_job(shader, options);
    Builder text = {0};
    for (int frame = 0; frame < frames && !*sv_job_error(job); frame++) {
        sv_job_frame(job, frame, **pixels, sizeof *pixels, sizeof pixels);
        for (int i = 0; i < channels; i++)
            append_format(&scratch, &text, "%s%d", i ? " " : frame ? ", " : "", pixels[0][0][i]);
    }
    const char *result = text_copy(&scratch, *sv_job_error(job) ? sv_job_error(job) : built(&text));
    sv_job_free(job);
    return result;
}

#define assert_says(text, part)                                            \
    do {                                                                   \
        const char *said_ = (text);                                        \
        if (!strstr(said_, part)) fail_msg("no '%s' in: %s", part, said_); \
    } while (0)

static inline int enter_scratch_folder(void **state) {
    static char folder[] = "/tmp/shadervid-jobs-XXXXXX";
    return (*state = mkdtemp(folder)) ? chdir(folder) : -1;
}

static inline int remove_entry(const char *path, const struct stat *facts, int kind,
                               struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static inline int leave_scratch_folder(void **state) {
    arena_free(&scratch);
    return nftw(*state, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}
