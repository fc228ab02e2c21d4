/* shadervid compare GOT WANT */
#include "commands/commands.h"
#include "console/console.h"

static int print_verdict(const Outcome *outcome, bool as_json) {
    const long long frames = settings_integer(&outcome->facts, "frames");
    const long long worst = settings_integer(&outcome->facts, "worst-frame");
    const char *score = settings_get(&outcome->facts, "psnr", NULL);
    double psnr = 0;
    const bool is_finite = score && read_number(score, &psnr);
    Buffer text = {0};
    if (as_json)
        append_json(&text,
                    json_pack("{sb sb sI so so}", "match", outcome->status == SV_OK, "identical",
                              outcome->status == SV_OK && !is_finite, "frames", (json_int_t)frames,
                              "worst_frame", score ? json_integer(worst) : json_null(), "psnr",
                              is_finite ? json_real(psnr) : json_null()),
                    0);
    else if (is_finite)
        append_format(&text, "%lld frame%s; the worst is frame %lld, at %.2f dB\n", frames,
                      plural(frames), worst, psnr);
    else if (outcome->status == SV_OK)
        append_format(&text, "%lld frame%s, identical\n", frames, plural(frames));
    return print_buffer(&text);
}

int command_compare(CommandLine *arguments) {
    if (arguments->files.count != 2)
        return say_error(SV_USAGE, "give two files: shadervid compare got.png want.png");
    Task task = task_from(arguments, ACTION_COMPARE, "");
    settings_add(&task.settings, "input", arguments->files.at[0]);
    settings_add(&task.settings, "input", arguments->files.at[1]);
    Outcome outcome = run_alone(&task);
    const bool as_json = settings_switch(&arguments->settings, "json");
    const bool prints = as_json || !settings_switch(&arguments->settings, "quiet");
    if (outcome.status <= SV_DIFFERENT && prints && print_verdict(&outcome, as_json) != SV_OK)
        outcome.status = SV_OUTPUT;
    return outcome_close(&outcome);
}
