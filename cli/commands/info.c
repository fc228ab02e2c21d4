/* shadervid info SHADER */
#include "commands/commands.h"
#include "console/answer.h"

static void describe_input(Builder *text, const json_t *input) {
    const char *source = member_text(input, "source");
    append_format(lasting, text, "  input    %-11s %s", member_text(input, "type"),
                  member_text(input, "name"));
    if (*source)
        append_format(lasting, text, " = %s (%s, %s)", source, member_text(input, "filter"),
                      member_text(input, "wrap"));
    else
        append(lasting, text, " (unbound)");
    append(lasting, text, member_is_true(input, "used") ? "\n" : " (unused)\n");
}

static void describe_uniform(Builder *text, const json_t *uniform) {
    const json_t *values = json_object_get(uniform, "default");
    append_format(lasting, text, "  uniform  %-11s %s", member_text(uniform, "type"),
                  member_text(uniform, "name"));
    for (size_t i = 0; i < json_array_size(values); i++)
        append_format(lasting, text, "%s%g", i ? "," : " = ",
                      json_number_value(json_array_get(values, i)));
    if (member_is_true(uniform, "builtin")) append(lasting, text, " (built in)");
    append(lasting, text, member_is_true(uniform, "used") ? "\n" : " (unused)\n");
}

static void describe_pass(Builder *text, const json_t *pass) {
    append_format(lasting, text, "\npass %s: %s, %lldx%lld", member_text(pass, "name"),
                  member_text(pass, "kind"), member_integer(pass, "width"),
                  member_integer(pass, "height"));
    if (member_integer(pass, "steps") > 1)
        append_format(lasting, text, ", %lld steps a frame", member_integer(pass, "steps"));
    append(lasting, text, "\n");
    /* A dialect declares many names, and those that the shader ignores would bury the rest. */
    const json_t *inputs = json_object_get(pass, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        if (member_is_true(input, "used") || *member_text(input, "source"))
            describe_input(text, input);
    }
    const json_t *uniforms = json_object_get(pass, "uniforms");
    for (size_t i = 0; i < json_array_size(uniforms); i++) {
        const json_t *uniform = json_array_get(uniforms, i);
        if (member_is_true(uniform, "used") || !member_is_true(uniform, "builtin"))
            describe_uniform(text, uniform);
    }
}

static void describe_shader(Builder *text, const json_t *info) {
    const char *rate = member_text(info, "fps"), *slash = strchrnul(rate, '/');
    const long long samples = member_integer(info, "samples");
    append_format(lasting, text, "dialect  %s\nhost     %s\nsize     %lldx%lld\n",
                  member_text(info, "dialect"), member_text(info, "host"),
                  member_integer(info, "width"), member_integer(info, "height"));
    const long long frames = member_integer(info, "frames");
    append_format(lasting, text, "frames   %s at %.*s%s a second\nsamples  %lldx%lld\n",
                  frames ? text_format(lasting, "%lld", frames) : "as many as arrive,",
                  (int)(slash - rate), rate, same(slash, "/1") ? "" : slash, samples, samples);
    append_format(lasting, text, "state    %s\nsound    %s\n",
                  member_is_true(info, "stateful") ? "yes" : "no",
                  member_is_true(info, "sound") ? "yes" : "no");
    if (same(member_text(info, "mouse"), "missing"))
        append(lasting, text, "mouse    read, and none is given; see --mouse\n");
    if (same(member_text(info, "keyboard"), "missing"))
        append(lasting, text, "keyboard read, and no key is given; see --key\n");
    const json_t *passes = json_object_get(info, "passes");
    for (size_t i = 0; i < json_array_size(passes); i++)
        describe_pass(text, json_array_get(passes, i));
}

int command_info(CommandLine *line) {
    Outcome outcome = run_on_shader(line, ACTION_DESCRIBE);
    if (outcome.status == SV_OK)
        outcome.status = print_answer(named_get(outcome.facts, "info", ""),
                                      named_switch(line->options, "json"), describe_shader);
    return outcome_close(&outcome);
}
