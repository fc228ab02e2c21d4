/* shadervid compare GOT WANT */
#include "commands/commands.h"
#include "console/console.h"
#include "process/supervisor.h"

static int print_verdict(const Outcome *outcome, bool as_json) {
    const long long frames = named_integer(outcome->facts, "frames");
    const long long worst = named_integer(outcome->facts, "worst-frame");
    const char *score = named_get(outcome->facts, "psnr", NULL);
    double psnr = 0;
    const bool is_finite = score && parse_real(score, &psnr);
    Builder text = {0};
    if (as_json)
        append_json(lasting, &text,
                    json_pack("{sb sb sI so so so}", "match", outcome->status == SV_OK, "identical",
                              outcome->status == SV_OK && !is_finite, "frames", (json_int_t)frames,
                              "worst_frame", score ? json_integer(worst) : json_null(), "psnr",
                              json_number(score), "patch_psnr",
                              json_number(named_get(outcome->facts, "patch-psnr", NULL))),
                    0);
    else if (is_finite)
        append_format(lasting, &text, "%lld frame%s; the worst is frame %lld, at %.2f dB\n", frames,
                      plural(frames), worst, psnr);
    else if (outcome->status == SV_OK)
        append_format(lasting, &text, "%lld frame%s, identical\n", frames, plural(frames));
    return print_text(built(&text));
}

int command_compare(CommandLine *line) {
    if (line->files.count != 2)
        return say_error(SV_USAGE, "give two files: shadervid compare got.png want.png");
    Task task = task_from(line, ACTION_COMPARE, "");
    task_set(&task, "input", line->files.at[0]);
    task_set(&task, "input", line->files.at[1]);
    Outcome outcome = run_alone(&task);
    const bool as_json = named_switch(line->options, "json");
    const bool prints = as_json || !named_switch(line->options, "quiet");
    if (outcome.status <= SV_DIFFERENT && prints && print_verdict(&outcome, as_json) != SV_OK)
        outcome.status = SV_OUTPUT;
    return outcome_close(&outcome);
}
