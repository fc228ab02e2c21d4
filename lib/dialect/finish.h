/* The passes that the options add after the user's: between filters, and last of all. */
#pragma once

#include "dialect/dialect.h"

/* What the next filter reads: the image pass's picture, or else what `last` drew, made clean. */
const Texture *filter_input(Loader *loader, RenderTarget *last);
/* Adds the pass that fades and crossfades, if there is work for one. `last` is the last filter's
 * target, or NULL. */
void add_finish(Loader *loader, RenderTarget *last);
