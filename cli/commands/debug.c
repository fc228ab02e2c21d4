/* shadervid debug SHADER [MEDIA...] */
#include "commands/commands.h"
#include "commands/story.h"
#include "console/answer.h"
#include "console/console.h"

static const char *where_of(const json_t *item) {
    return member_is_true(item, "picture") ? "the picture" : member_text(item, "pass");
}

static void describe_effect(Builder *text, const json_t *finding) {
    const char *effect = member_text(finding, "effect");
    const json_t *reaches = json_object_get(finding, "reaches");
    for (size_t i = 0; i < json_array_size(reaches); i++) {
        const json_t *each = json_array_get(reaches, i);
        append_format(lasting, text, "%s %s", i ? ", then" : "; it reaches", where_of(each));
        if (member_integer(each, "frame") != member_integer(finding, "frame"))
            append_format(lasting, text, " in frame %lld", member_integer(each, "frame"));
    }
    if (same(effect, "changes"))
        append_format(lasting, text, "; another result would change %s", where_of(finding));
    if (same(effect, "none"))
        append_format(lasting, text, "; it was not seen to %s %s",
                      same(member_text(finding, "kind"), "infinity") ? "reach" : "change",
                      where_of(finding));
}

static const char *severity_of(const json_t *finding) {
    const char *effect = member_text(finding, "effect");
    return same(effect, "none") ? "note" : same(effect, "changes") ? "warning" : "error";
}

static const char *heading_of(const json_t *finding) {
    return text_format(lasting, "%s:%lld:%lld: %s: %s", member_text(finding, "file"),
                       member_integer(finding, "line"), member_integer(finding, "column"),
                       severity_of(finding), member_text(finding, "message"));
}

/* For --diagnostics, which has no use for a note on its own. */
static void annotate_findings(const char *answer) {
    json_t *scan = json_loads(answer, 0, NULL);
    const json_t *findings = json_object_get(scan, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *each = json_array_get(findings, i);
        if (same(severity_of(each), "error")) say_error(SV_DIFFERENT, "%s", heading_of(each));
        if (same(severity_of(each), "warning")) say_warning("%s", heading_of(each));
    }
    json_decref(scan);
}

static void describe_finding(Builder *text, const json_t *finding) {
    const char *effect = member_text(finding, "effect");
    const long long frame = member_integer(finding, "frame");
    append_format(lasting, text, "%s\n%s\n  in ", heading_of(finding),
                  member_text(finding, "excerpt"));
    if (!same(effect, "stops"))
        append_format(lasting, text, "%lld of %lld pixels of ", member_integer(finding, "pixels"),
                      member_integer(finding, "all_pixels"));
    append_format(lasting, text, "frame %lld", frame);
    describe_effect(text, finding);
    append_format(lasting, text, "\n  trace one with --pixel %s", pixel_text(finding));
    if (frame) append_format(lasting, text, " --frames %lld", frame);
    if (!member_is_true(finding, "final"))
        append_format(lasting, text, " --pass '%s'",
                      replace_all(lasting, member_text(finding, "pass"), "'", "'\\''"));
    append(lasting, text, "\n\n");
}

static void describe_scan(Builder *text, const json_t *scan) {
    const json_t *findings = json_object_get(scan, "findings");
    const size_t count = json_array_size(findings);
    Builder plain = {0};
    for (size_t i = 0; i < count; i++) describe_finding(&plain, json_array_get(findings, i));
    append_format(lasting, text, "%s%s finding%s in %s\n", printable(lasting, built(&plain)),
                  count ? text_format(lasting, "%zu", count) : "no", plural((long long)count),
                  frames_in_prose(scan));
}

int command_debug(CommandLine *line) {
    Outcome outcome = run_on_shader(line, ACTION_DEBUG);
    const char *answer = named_get(outcome.facts, "debug", NULL);
    Describer *describe = !named_get(line->options, "pixel", NULL) ? describe_scan
                          : named_get(line->options, "line", NULL) ? describe_line
                                                                   : describe_story;
    if (answer && console_has_diagnostics()) annotate_findings(answer);
    if (answer && print_answer(answer, named_switch(line->options, "json"), describe) != SV_OK)
        outcome.status = SV_OUTPUT;
    return outcome_close(&outcome);
}
