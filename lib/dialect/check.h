/* Finds settings that matched nothing, and inputs that were given nothing. */
#pragma once

#include "dialect/dialect.h"

/* Rejects a -u or -t that matched nothing, and warns of what is read but never given. */
void check_settings(Loader *loader);
/* Warns of each -I that names no folder. It comes early, since it may explain a missing include. */
void check_include_folders(const Loader *loader);
