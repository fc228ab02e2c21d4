/* A gallery with no script. It links to the outputs by relative paths, so the folder can move. */
#include "batch/markup.h"
#include "batch/reports.h"
#include "support/files.h"

#include <ctype.h>
#include <glob.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>shadervid batch</title>\n<style>\n"
    ":root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }\n"
    "body { margin: 24px }\n"
    "main { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)) "
    "}\n"
    "article { border: 1px solid #8885; border-top: 4px solid #d33; padding: 12px; min-width: 0 }\n"
    "article.ok { border-top-color: #2a4 }\n"
    "h2 { font-size: 1em; margin: 0; overflow-wrap: anywhere }\n"
    "article p { margin: 2px 0 8px }\n"
    "section { display: flex; gap: 6px }\n"
    "figure { flex: 1; margin: 0; min-width: 0 }\n"
    "figcaption { font-size: 13px; overflow-wrap: anywhere }\n"
    "img, video { display: block; width: 100%;\n"
    "  background: repeating-conic-gradient(#bbb 0 25%, #eee 0 50%) 0 0 / 16px 16px }\n"
    "pre { font-size: 12px; margin: 8px 0 0; white-space: pre-wrap; overflow-wrap: anywhere }\n"
    "</style>\n";

/* `page` is canonical. Whatever could mean something in a URL or in HTML is percent-encoded. */
static const char *link_to(const char *path, const char *page) {
    const char *target = path_resolve(lasting, path);
    size_t shared = 0;
    for (size_t i = 0; target[i] && target[i] == page[i]; i++)
        if (target[i] == '/') shared = i + 1;
    Builder link = {0};
    for (const char *at = page + shared; *at; at++)
        if (*at == '/') append(lasting, &link, "../");
    for (const char *at = target + shared; *at; at++)
        if (isalnum((unsigned char)*at) || strchr("/._-", *at))
            append_bytes(lasting, &link, at, 1);
        else
            append_format(lasting, &link, "%%%02X", (unsigned char)*at);
    return built(&link);
}

/* The file itself, or the first file of a sequence, or NULL. */
static const char *file_to_show(const char *path) {
    if (path_exists(path)) return path;
    const char *field = strpbrk(path_name(path), "%#");
    if (!field) return NULL;
    Builder wildcard = {0};
    for (const char *at = path; at < field; at++)
        append_format(lasting, &wildcard, *at == '/' ? "%c" : "\\%c", *at);
    append_format(lasting, &wildcard, "[0-9]*.%s", path_extension(path));
    glob_t found = {0};
    const char *first =
        glob(wildcard.at, 0, NULL, &found) == 0 ? text_copy(lasting, found.gl_pathv[0]) : NULL;
    globfree(&found);
    return first;
}

static void append_figure(Builder *text, const char *path, const char *caption, const char *page) {
    const char *file = path ? file_to_show(path) : NULL;
    if (!file) return;
    const char *link = link_to(file, page);
    append(lasting, text, "<figure>");
    if (is_one_of(path_extension(path), "png|apng|jpg|jpeg|gif|webp"))
        append_format(lasting, text, "<img src=\"%s\" loading=\"lazy\" alt=\"\">", link);
    else if (is_one_of(path_extension(path), "mp4|mov|mkv|webm"))
        append_format(lasting, text,
                      "<video src=\"%s\" controls loop muted preload=\"metadata\"></video>", link);
    append_format(lasting, text, "<figcaption><a href=\"%s\">", link);
    append_markup(text, caption);
    append(lasting, text, "</a></figcaption></figure>\n");
}

static void append_message(Builder *text, const char *message) {
    append(lasting, text, "<pre>");
    append_markup(text, message);
    append(lasting, text, "</pre>\n");
}

static void append_card(Builder *text, const Job *job, const char *page) {
    enum { MOST_SHOWN = 3 };
    append_format(lasting, text, "<article%s>\n<h2>",
                  job->result == RESULT_OK ? " class=\"ok\"" : "");
    append_markup(text, job->label);
    append_format(lasting, text, "</h2>\n<p>%s, %.2f s", result_name(job->result), job->seconds);
    double psnr = 0;
    if (job->psnr && parse_real(job->psnr, &psnr)) append_format(lasting, text, ", %.1f dB", psnr);
    append(lasting, text, "</p>\n<section>\n");
    for (int i = 0; i < job->written.count && i < MOST_SHOWN; i++)
        append_figure(text, job->written.at[i], path_name(job->written.at[i]), page);
    if (job->result == RESULT_DIFFERENT) {
        append_figure(text, job->reference, "reference", page);
        if (job->psnr) append_figure(text, job->difference, "difference", page);
    }
    append(lasting, text, "</section>\n");
    if (job->message) append_message(text, job->message);
    EACH (warning, job->warnings) append_message(text, *warning);
    append(lasting, text, "</article>\n");
}

void report_html(Builder *text, const Batch *batch, const char *path) {
    const char *page = path_resolve(lasting, path);
    append_format(lasting, text, "%s<h1>%d of %d passed</h1>\n<p>%.1f s", head,
                  batch_count(batch, RESULT_OK), batch->jobs.count, batch->seconds);
    if (batch->renderer) {
        append(lasting, text, " on ");
        append_markup(text, batch->renderer);
    }
    append(lasting, text, "</p>\n<main>\n");
    /* Failures come first, being what the reader is looking for. */
    EACH (job, batch->jobs)
        if (job->result != RESULT_OK) append_card(text, job, page);
    EACH (job, batch->jobs)
        if (job->result == RESULT_OK) append_card(text, job, page);
    append(lasting, text, "</main>\n</html>\n");
}
