/* Kinds of picture that FFmpeg cannot read, so that each is refused by name and never as damage. */
#pragma once

/* Each gives a phrase such as "an animated WebP", or NULL. */

/* A kind that some version of FFmpeg would turn into wrong colours, with no complaint. */
const char *misread_kind(const char *path);
/* A kind that explains why FFmpeg failed. Some versions read some of them. */
const char *unreadable_kind(const char *path);
