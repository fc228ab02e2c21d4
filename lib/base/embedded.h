/* The files of prelude/, which make compiles into the library. */
#pragma once

/* The text of prelude/`name`, or NULL. */
const char *embedded_file(const char *name);
/* Their names, and then NULL. */
const char *embedded_name(unsigned index);
