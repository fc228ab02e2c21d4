/* shadervid test [SHADER|FOLDER...] */
#include "batch/conduct.h"
#include "commands/commands.h"
#include "support/files.h"

int command_test(CommandLine *line) {
    if (!line->files.count) PUSH(lasting, line->files, ".");
    Batch batch = {.is_test = true,
                   .results = with_slash(named_get(line->options, "results", "shadervid-results"))};
    /* Accepting one job must leave the gallery in which the others are being reviewed. */
    const bool accepts_some =
        named_switch(line->options, "update") && named_get(line->options, "only", NULL);
    if (!gallery_among(line->options) && !accepts_some) {
        named_add(lasting, &line->options, "report",
                  path_join(lasting, batch.results, "index.html"));
        batch.stills = batch.results;
    }
    return batch_conduct(&batch, line);
}
