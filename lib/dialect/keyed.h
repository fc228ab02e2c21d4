/* --keys and --ease. */
#pragma once

#include "dialect/dialect.h"

/* Comes after every -u and --mouse is in place. */
void apply_key_files(Loader *loader);
void apply_eases(Loader *loader);
