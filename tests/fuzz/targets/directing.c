/* Options that are read against a shader, such as --show, --ease and --mouse. Each line is
 * NAME=VALUE. */
#include "../survey.h"

void fuzz(Trial *trial) {
    const Strings lines = text_split(trial->arena, trial_text(trial), '\n');
    sv_job *job = job_to_direct();
    sv_status status = SV_OK;
    EACH (line, lines) {
        const char *equals = strchr(*line, '=');
        if (status != SV_OK || !equals) break;
        const char *name = text_slice(trial->arena, *line, (size_t)(equals - *line));
        if (!same(name, "confine")) status = sv_job_set(job, name, equals + 1);
    }
    end_job(job, status == SV_OK ? survey(job) : status);
}
