/* Applies host_table.c to a file: tells its host, and declares and feeds the names that it uses. */
#pragma once

#include "dialect/dialect.h"

/* NULL if it has none but its dialect. */
const Host *detect_host(const ShaderFile *file);
const char *host_name_of(const ShaderFile *file);
/* GLSL for the names that the stage may use. `declared` is the rest of its declarations. */
const char *host_declarations(const ShaderFile *file, ShaderStage stage, const char *declared);
/* The row that gives this uniform or sampler its meaning, or NULL if it is the shader's own. */
const HostName *host_meaning(const ShaderFile *file, const GlslUniform *uniform);
