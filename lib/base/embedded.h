/* Files that make compiles in: prelude/ into the library, and the parts of its pages into the
 * command. Each sees only its own. */
#pragma once

/* The text of prelude/`name` or of cli/FOLDER/`name`; or NULL. */
const char *embedded_file(const char *name);
/* Their names, and then NULL. */
const char *embedded_name(unsigned index);
