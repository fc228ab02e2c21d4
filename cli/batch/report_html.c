/* The gallery. It links to pictures by relative paths, so its folder can move, and needs no
 * network. The cards stand on their own; where pictures were compared, gallery.js adds a viewer. */
#include "base/embedded.h"
#include "batch/markup.h"
#include "batch/reports.h"
#include "support/files.h"

#include <ctype.h>

typedef struct {
    Builder *text;
    const char *folder; /* the page's, resolved */
} Page;

/* Whatever could mean something in a URL or in HTML is percent-encoded. */
static const char *link_to(const Page *page, const char *path) {
    Builder link = {0};
    for (const char *at = path_from(page->folder, path_resolve(lasting, path)); *at; at++)
        if (isalnum((unsigned char)*at) || strchr("/._-", *at))
            append_bytes(lasting, &link, at, 1);
        else
            append_format(lasting, &link, "%%%02X", (unsigned char)*at);
    return built(&link);
}

static void append_element(const Page *page, const char *tag, const char *content) {
    append_format(lasting, page->text, "<%s>", tag);
    append_markup(page->text, content);
    append_format(lasting, page->text, "</%s>\n", tag);
}

static void append_figure(const Page *page, const char *kind, const char *file,
                          const char *caption) {
    if (!path_is_file(file)) return;
    const char *link = link_to(page, file);
    append_format(lasting, page->text, "<figure class=\"%s\">", kind);
    if (is_one_of(path_extension(file), "png|apng|jpg|jpeg|gif|webp"))
        append_format(lasting, page->text, "<img src=\"%s\" loading=\"lazy\" alt=\"%s\">", link,
                      kind);
    else if (is_one_of(path_extension(file), "mp4|mov|mkv|webm"))
        append_format(lasting, page->text,
                      "<video src=\"%s\" controls loop muted preload=\"metadata\"></video>", link);
    append_format(lasting, page->text, "<figcaption><a href=\"%s\">", link);
    append_markup(page->text, caption);
    append(lasting, page->text, "</a></figcaption></figure>\n");
}

/* Of a sequence, the middle frame of this run's, since many films start from black. */
static void append_outputs(const Page *page, const Job *job) {
    enum { MOST_SHOWN = 3 };
    int shown = 0;
    EACH (output, job->outputs) {
        if (!strings_have(job->written, output->path) || shown++ >= MOST_SHOWN) continue;
        const FrameList middle =
            frames_between(lasting, output->frames, frames_count(output->frames) / 2, 1);
        const char *file = first_file_of(&(Claim){output->path, .frames = middle});
        append_figure(page, "output", file, path_name(file));
    }
}

static void append_pictures(const Page *page, const Job *job) {
    static const char *const kinds[] = {"expected", "got", "difference"};
    const char *stills = named_get(job->verdict, "stills", NULL);
    append(lasting, page->text, "<section>\n");
    if (!stills) append_outputs(page, job);
    for (int i = 0; stills && i < COUNT(kinds); i++)
        if (word_in(kinds[i], stills))
            append_figure(page, kinds[i], text_format(lasting, "%s%s.png", job->stills, kinds[i]),
                          kinds[i]);
    if (!stills && job->result == RESULT_DIFFERENT)
        append_figure(page, "reference", job->reference, "reference");
    append(lasting, page->text, "</section>\n");
}

static void append_command(const Page *page, const char *purpose, const char *command) {
    if (!command) return;
    append_format(lasting, page->text, "<p class=\"accept\">%s: ", purpose);
    append_element(page, "code", command);
    append(lasting, page->text, "<button>Copy</button></p>\n");
}

static const char *facts_of(const Job *job) {
    Builder facts = {0};
    append(lasting, &facts, job_state(job));
    double psnr = 0;
    if (parse_real(named_get(job->verdict, "psnr", ""), &psnr))
        append_format(lasting, &facts, ", frame %s: %.1f dB, worst patch %.1f dB",
                      named_get(job->verdict, "worst-frame", ""), psnr,
                      strtod(named_get(job->verdict, "patch-psnr", ""), NULL));
    append_format(lasting, &facts, ", %.2f s", job->seconds);
    return facts.at;
}

static void append_card(const Page *page, const Job *job) {
    append_format(lasting, page->text, "<article tabindex=\"0\"%s data-patch=\"%s\">\n",
                  job->result == RESULT_OK ? " class=\"ok\"" : "",
                  named_get(job->verdict, "patch", ""));
    append_element(page, "h2", job->label);
    append_element(page, "p", facts_of(job));
    append_pictures(page, job);
    /* The remedy has a line of its own. */
    const char *end = job->message && job->remedy ? strstr(job->message, "; to ") : NULL;
    if (job->message)
        append_element(page, "pre",
                       end ? text_slice(lasting, job->message, (size_t)(end - job->message))
                           : job->message);
    EACH (warning, job->warnings) append_element(page, "pre", *warning);
    append_command(page, "To accept it", job->remedy);
    append(lasting, page->text, "</article>\n");
}

typedef enum { RANK_FAILED, RANK_UPDATED, RANK_PASSED, RANK_COUNT } Rank;

static Rank rank_of(const Job *job) {
    if (job->result != RESULT_OK) return RANK_FAILED;
    return named_get(job->verdict, "stills", NULL) ? RANK_UPDATED : RANK_PASSED;
}

void report_html(Builder *text, const Batch *batch, const char *path) {
    const Page page = {text, path_folder(lasting, path_resolve(lasting, path))};
    bool compares = false;
    EACH (job, batch->jobs) compares |= job->reference != NULL;
    append_format(lasting, text,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>shadervid %s</title>\n<style>\n%s</style>\n"
                  "<header>\n<h1>%d of %d passed</h1>\n",
                  batch->is_test ? "test" : "batch", embedded_file("gallery.css"),
                  batch_count(batch, RESULT_OK), batch->jobs.count);
    append_element(&page, "p",
                   text_format(lasting, "%.1f s%s%s", batch->seconds, batch->renderer ? " on " : "",
                               batch->renderer ? batch->renderer : ""));
    append_command(&page, "To accept all", batch->remedy);
    append(lasting, text, "</header>\n");
    if (compares) append(lasting, text, embedded_file("gallery.html"));
    append(lasting, text, "<main>\n");
    /* Failures come first, being what the reader is looking for. */
    for (Rank rank = 0; rank < RANK_COUNT; rank++)
        EACH (job, batch->jobs)
            if (rank_of(job) == rank) append_card(&page, job);
    append(lasting, text, "</main>\n");
    if (compares)
        append_format(lasting, text, "<script>\n%s</script>\n", embedded_file("gallery.js"));
    append(lasting, text, "</html>\n");
}
