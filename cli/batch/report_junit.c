#include "batch/reports.h"

void append_markup(Buffer *markup, const char *text) {
    char *clean = printable(text);
    for (const char *at = clean; *at; at++) {
        if (strchr("&<>\"'", *at))
            append_format(markup, "&#%d;", *at);
        else
            append_bytes(markup, at, 1);
    }
    free(clean);
}

static void append_failure(Buffer *text, const Job *job) {
    char *first_line = format("%.*s", (int)strcspn(job->message, "\n"), job->message);
    append_format(text, "      <failure type=\"%s\" message=\"", result_name(job->result));
    append_markup(text, first_line);
    append(text, "\">");
    append_markup(text, job->message);
    append(text, "</failure>\n");
    free(first_line);
}

static void append_case(Buffer *text, const Job *job) {
    append(text, "    <testcase classname=\"shadervid\" name=\"");
    append_markup(text, job->label);
    append(text, "\" file=\"");
    append_markup(text, job->shader->path);
    append_format(text, "\" time=\"%.3f\">\n", job->seconds);
    if (job->result == RESULT_NOT_RUN)
        append(text, "      <skipped message=\"the batch was stopped\"/>\n");
    else if (job->result != RESULT_OK)
        append_failure(text, job);
    if (job->warnings.count) {
        append(text, "      <system-err>");
        for (size_t i = 0; i < job->warnings.count; i++) {
            append_markup(text, job->warnings.at[i]);
            append(text, "\n");
        }
        append(text, "</system-err>\n");
    }
    append(text, "    </testcase>\n");
}

void report_junit(Buffer *text, const Batch *batch, const char *path) {
    (void)path;
    const size_t skipped = batch_count(batch, RESULT_NOT_RUN);
    append_format(text,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"shadervid\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                  "skipped=\"%zu\" time=\"%.3f\">\n",
                  batch->count, batch->count - skipped - batch_count(batch, RESULT_OK), skipped,
                  batch->seconds);
    for (size_t i = 0; i < batch->count; i++) append_case(text, &batch->jobs[i]);
    append(text, "  </testsuite>\n</testsuites>\n");
}
