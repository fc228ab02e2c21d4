#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

const char *trial_text(const Trial *trial) {
    return text_slice(trial->arena, trial->bytes, strnlen(trial->bytes, trial->size));
}

const Source *trial_source(Trial *trial) {
    const char *text = input_add_text(&trial->inputs, "fuzz.frag", trial->bytes, trial->size);
    return source_new(trial->arena, "fuzz.frag", "", text);
}

static void run(void *context) {
    Trial *trial = context;
    inputs_confine(&trial->inputs, ".");
    fuzz(trial);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Log log;
    log_init(&log);
    Arena arena = {.log = &log};
    Trial trial = {&arena, {.arena = &arena}, (const char *)data, size};
    if (!arena_try(&arena, run, &trial)) PROMISE(log.status != SV_OK && *log.message);
    arena_free(&arena);
    log_destroy(&log);
    return 0;
}
