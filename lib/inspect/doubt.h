/* Tells whether an undefined result matters, by trying another in its place. */
#pragma once

#include "inspect/census.h"

/* The first example whose colour changes if the check's operation gives another result; or NULL.
 * `doubting` is built afresh for that. */
const Example *changed_example(Bench *bench, Probed *doubting, Checks *checks, int check,
                               const Example *examples, int count);
