/* A whole shader on the engine: glslang's verdict, the lowering, the IR's verifier, and a frame on
 * the interpreter. */
#include "../survey.h"

void fuzz(Trial *trial) {
    static const char *const options[][2] = {{"device", "reference"},
                                             {"size", "2x2"},
                                             {"samples", "1"},
                                             {"threads", "1"},
                                             {"timeout", "1"}};
    setenv("SHADERVID_CACHE", "", true);
    sv_job *job = confined_job("fuzz.frag", trial->bytes, trial->size);
    if (!job) return;
    for (int i = 0; i < COUNT(options); i++)
        PROMISE(sv_job_set(job, options[i][0], options[i][1]) == SV_OK);
    uint8_t pixels[2][2][4];
    end_job(job, sv_job_frame(job, 0, **pixels, sizeof *pixels, sizeof pixels));
}
