/* Compiling programs, and setting their uniforms. */
#pragma once

#include "device/gl/context.h"
#include "glsl/glsl.h"

typedef struct {
    GLuint id;           /* 0 if it failed */
    GLenum failed_stage; /* 0 if it was linking that failed */
    char log[8192];
} Compilation;

void program_compile(const Gl *gl, const char *vertex, const char *fragment, Compilation *result);

/* Sets a uniform of the program in use. `scratch` has room for as many doubles as `numbers` has. */
void program_set(const Gl *gl, GLint location, const GlslUniform *uniform, const double *numbers,
                 void *scratch);
