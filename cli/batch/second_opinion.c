#include "batch/second_opinion.h"

#include "base/path.h"

#include <stdio.h>
#include <unistd.h>

bool wants_second_opinion(NamedValues options, const char *renderer) {
    return renderer && starts_with(renderer, "native") &&
           same_caseless(named_get(options, "device", "auto"), "auto");
}

const char *scratch_open(void) {
    return mkdtemp(text_format(lasting, "%s/shadervid-XXXXXX", path_of_scratch_folder()));
}

const char *scratch_name(Arena *arena, const char *scratch, const char *output) {
    return text_format(arena, "%s/%s", scratch, path_name(output));
}

void scratch_close(const char *scratch) {
    const Strings names = path_list(lasting, scratch);
    EACH (name, names) unlink(scratch_name(lasting, scratch, *name));
    rmdir(scratch);
}
