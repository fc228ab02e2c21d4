/* Which -u and -t are meant for which pass. */
#pragma once

#include "dialect/dialect.h"

/* Whether a -u or -t with this pass name, which may be NULL, is meant for the pass. */
bool names_pass(const char *wanted, const ShaderFile *file, const char *pass);
/* Whether the file is a filter's, and a -u that names no pass is for the shader before it. */
bool shader_claims_uniform(const ShaderFile *file, const char *name);
/* The -t that counts for a sampler, or NULL. A pass's own binding beats one that names no pass, and
 * that kind reaches no filter. */
const TextureSetting *texture_setting(const ShaderFile *file, const char *pass, const char *name);
