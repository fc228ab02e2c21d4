/* shadervid batch SHADER|FOLDER... */
#include "batch/conduct.h"
#include "commands/commands.h"

int command_batch(CommandLine *line) { return batch_conduct(&(Batch){0}, line); }
