/* The JSON comment at the top of an ISF or a VEDA file. */
#pragma once

#include "dialect/dialect.h"

/* Where the JSON starts, or -1. */
int header_offset(const Source *source);
bool has_isf_header(const Source *source);
/* VEDA's is like ISF's, but the shader declares its own uniforms. */
bool has_veda_header(const ShaderFile *file);
