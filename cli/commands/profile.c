/* shadervid profile SHADER [MEDIA...] */
#include "commands/commands.h"
#include "commands/story.h"
#include "console/console.h"

/* --json has every row, and all of each line. */
enum { MOST_ROWS = 10, LONGEST_SOURCE = 72 };

static double member_real(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static const char *place_of(const json_t *row) {
    return text_format(lasting, "%s:%lld", member_text(row, "file"), member_integer(row, "line"));
}

static const char *pass_row(const json_t *row) {
    return text_format(lasting, "%5.1f%%  %s", 100 * member_real(row, "share"),
                       member_text(row, "name"));
}

static const char *function_row(const json_t *row) {
    return text_format(lasting, "%5.1f%%  %9.1f%%  %s, %s", 100 * member_real(row, "share"),
                       100 * member_real(row, "share_with_calls"), member_text(row, "name"),
                       place_of(row));
}

static const char *line_row(const json_t *row) {
    const char *source = member_text(row, "source");
    size_t length = MIN(strlen(source), LONGEST_SOURCE);
    while ((source[length] & 0xc0) == 0x80) length--;
    return text_format(lasting, "%5.1f%%  %s: %.*s%s", 100 * member_real(row, "share"),
                       place_of(row), (int)length, source, source[length] ? "..." : "");
}

static const char *loop_row(const json_t *row) {
    return text_format(lasting, "%10.1f  %6lld  %12.2f  %s", member_real(row, "mean_trips"),
                       member_integer(row, "most_trips"), member_real(row, "runs_a_pixel"),
                       place_of(row));
}

static void add_table(Builder *text, const json_t *rows, const char *heading,
                      const char *(*row_text)(const json_t *row)) {
    const size_t count = json_array_size(rows);
    if (count) append_format(lasting, text, "\n%s\n", heading);
    for (size_t i = 0; i < MIN(count, MOST_ROWS); i++)
        append_format(lasting, text, "%s\n", printable(lasting, row_text(json_array_get(rows, i))));
    if (count > MOST_ROWS) append_format(lasting, text, "and %zu more\n", count - MOST_ROWS);
}

static void describe_profile(Builder *text, const json_t *profile) {
    const json_t *passes = json_object_get(profile, "passes");
    append_format(lasting, text, "%.0f operations a pixel, in %s\n",
                  member_real(profile, "work_a_pixel"), frames_in_prose(profile));
    if (json_array_size(passes) > 1) add_table(text, passes, " share  pass", pass_row);
    add_table(text, json_object_get(profile, "functions"), "   own  with calls  function",
              function_row);
    add_table(text, json_object_get(profile, "lines"), " share  line", line_row);
    add_table(text, json_object_get(profile, "loops"), "mean trips    most  runs a pixel  loop",
              loop_row);
}

int command_profile(CommandLine *line) {
    int reports = 0;
    EACH (given, line->options) reports += same(given->name, "report");
    if (reports > 1) return say_error(SV_USAGE, "profile writes one --report; give it once");
    Outcome outcome = run_on_shader(line, ACTION_PROFILE);
    if (outcome.status == SV_OK)
        outcome.status = print_answer(named_get(outcome.facts, "profile", ""),
                                      named_switch(line->options, "json"), describe_profile);
    return outcome_close(&outcome);
}
