/* A shader's text, and what the front end is asked to do with it. */
#pragma once

#include "dialect/dialect.h"

/* By their extensions. */
bool path_is_shader(const char *path);
bool path_is_sound(const char *path);
/* A pragma that is being blamed answers for reading the file, and no longer once it is read. */
const Source *load_source(Loader *loader, InputPath file);
GlslRequest request_for(const ShaderFile *file, const Source *source);
