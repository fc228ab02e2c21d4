/* Tells a file's dialect from its tokens. */
#pragma once

#include "dialect/dialect.h"

bool text_is_json(const Source *source);
const Dialect *detect_dialect(const ShaderFile *file, DialectId asked);
