#include "batch/reports.h"
#include "support/files.h"

static void append_path(Buffer *rule, const char *path) {
    for (; *path; path++) {
        if (strchr(" \t#:", *path)) append(rule, "\\");
        if (*path == '$') append(rule, "$");
        append_bytes(rule, path, 1);
    }
}

char *make_rule(const Strings *targets, const Strings *inputs) {
    Buffer rule = {0}, empty_rules = {0};
    append(&empty_rules, "");
    for (size_t i = 0; i < targets->count; i++) {
        if (i) append(&rule, " ");
        append_path(&rule, targets->at[i]);
    }
    append(&rule, ":");
    for (size_t i = 0; i < inputs->count; i++) {
        if (!file_exists(inputs->at[i])) continue;
        append(&rule, " ");
        append_path(&rule, inputs->at[i]);
        /* With a rule of its own, an input that is later deleted does not stop make. */
        append_path(&empty_rules, inputs->at[i]);
        append(&empty_rules, ":\n");
    }
    char *text = targets->count ? format("%s\n%s", rule.at, empty_rules.at) : copy("");
    buffer_free(&rule);
    buffer_free(&empty_rules);
    return text;
}

void report_depfile(Buffer *text, const Batch *batch, const char *path) {
    (void)path;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->jobs[i].rule) append(text, batch->jobs[i].rule);
}
