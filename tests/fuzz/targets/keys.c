/* The CSV file of --keys. */
#include "../survey.h"

void fuzz(Trial *trial) {
    FILE *file = fopen("keys.csv", "wb");
    PROMISE(file && fwrite(trial->bytes, 1, trial->size, file) == trial->size && !fclose(file));
    sv_job *job = job_to_direct();
    PROMISE(sv_job_set(job, "keys", "keys.csv") == SV_OK);
    end_job(job, survey(job));
}
