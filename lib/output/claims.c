#include "output/claims.h"

#include <sys/stat.h>
#include <unistd.h>

#define STDIN_PATH "/dev/stdin"
#define STDOUT_PATH "/dev/stdout"

static bool stdout_is_file(void) {
    struct stat facts;
    return fstat(STDOUT_FILENO, &facts) == 0 && S_ISREG(facts.st_mode);
}

static void claim_write(Arena *arena, Claims *claims, const char *name, FrameList frames) {
    /* A shell may have pointed it at another file of the job. */
    if (same(name, "-") && stdout_is_file()) name = STDOUT_PATH;
    PUSH(arena, *claims, (Claim){name, frames, .is_written = true});
}

void claim_outputs(Arena *arena, const Plan *plan, Claims *claims) {
    EACH (each, plan->destinations) {
        const int64_t numbered = is_sequence(each) ? each->count : 0;
        claim_write(arena, claims, each->name,
                    frames_between(arena, plan->needs.frames, each->first_place, numbered));
    }
    if (plan->settings.depfile) claim_write(arena, claims, plan->settings.depfile, (FrameList){0});
}

void refuse_clashes(Arena *arena, Claims writes, const Inputs *inputs) {
    Claims all = {0};
    EACH (claim, writes) PUSH(arena, all, *claim);
    EACH (input, inputs->files)
        if (input->on_disk) PUSH(arena, all, (Claim){.path = input->path});
    /* A shell may have given the shader or a video that way. A pipe clashes with nothing. */
    PUSH(arena, all, (Claim){.path = STDIN_PATH});
    const Clash clash = claims_clash(arena, all);
    if (!clash.path) return;
    if (!clash.other->is_written)
        reject(arena, SV_USAGE, "%s is an input, so it cannot be an output; choose another name",
               same(clash.path, STDIN_PATH) ? clash.writer->path : clash.path);
    reject(arena, SV_USAGE, "two outputs go to %s; give each a name of its own",
           same(clash.path, "-") || same(clash.path, STDOUT_PATH) ? "stdout" : clash.path);
}

void refuse_clash(Arena *arena, const char *name, const Inputs *inputs) {
    Claims writes = {0};
    claim_write(arena, &writes, name, (FrameList){0});
    refuse_clashes(arena, writes, inputs);
}
