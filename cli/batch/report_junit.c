#include "batch/markup.h"
#include "batch/reports.h"

static void append_failure(Builder *text, const Job *job) {
    const char *first_line =
        text_format(lasting, "%.*s", (int)strcspn(job->message, "\n"), job->message);
    append_format(lasting, text, "      <failure type=\"%s\" message=\"", result_name(job->result));
    append_markup(text, first_line);
    append(lasting, text, "\">");
    append_markup(text, job->message);
    append(lasting, text, "</failure>\n");
}

static void append_case(Builder *text, const Job *job) {
    append(lasting, text, "    <testcase classname=\"shadervid\" name=\"");
    append_markup(text, job->label);
    append(lasting, text, "\" file=\"");
    append_markup(text, job->shader->path);
    append_format(lasting, text, "\" time=\"%.3f\">\n", job->seconds);
    if (job->result == RESULT_NOT_RUN)
        append(lasting, text, "      <skipped message=\"the batch was stopped\"/>\n");
    else if (job->result != RESULT_OK)
        append_failure(text, job);
    if (job->warnings.count) {
        append(lasting, text, "      <system-err>");
        for (int i = 0; i < job->warnings.count; i++) {
            append_markup(text, job->warnings.at[i]);
            append(lasting, text, "\n");
        }
        append(lasting, text, "</system-err>\n");
    }
    append(lasting, text, "    </testcase>\n");
}

void report_junit(Builder *text, const Batch *batch, const char *path) {
    (void)path;
    const int skipped = batch_count(batch, RESULT_NOT_RUN);
    append_format(lasting, text,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite name=\"shadervid\" tests=\"%d\" failures=\"%d\" errors=\"0\" "
                  "skipped=\"%d\" time=\"%.3f\">\n",
                  batch->jobs.count, batch->jobs.count - skipped - batch_count(batch, RESULT_OK),
                  skipped, batch->seconds);
    EACH (job, batch->jobs) append_case(text, job);
    append(lasting, text, "  </testsuite>\n</testsuites>\n");
}
