/* Names with a frame number in them. */
#include "../fuzz.h"
#include "base/pattern.h"

void fuzz(Trial *trial) {
    const char *text = trial_text(trial);
    const Pattern pattern = pattern_parse(trial->arena, text);
    const int64_t number = (int64_t)(hash_text(text, strlen(text)) % 100000000);
    char path[PATH_MAX];
    pattern_expand(&pattern, number, path);
    PROMISE(pattern_match(&pattern, path) == (pattern.digits ? number : -1));
    pattern_match(&pattern, text);
}
