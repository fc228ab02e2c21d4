#include "device/gl/compile.h"

#include <math.h>

static bool attach(const Gl *gl, GLuint program, GLenum stage, const char *text,
                   Compilation *result) {
    const GLuint shader = gl->CreateShader(stage);
    GLint compiled = 0;
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        gl->GetShaderInfoLog(shader, sizeof result->log, NULL, result->log);
        result->failed_stage = stage;
    }
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

void program_compile(const Gl *gl, const char *vertex, const char *fragment, Compilation *result) {
    *result = (Compilation){0};
    const GLuint program = gl->CreateProgram();
    if (!attach(gl, program, GL_FRAGMENT_SHADER, fragment, result) ||
        !attach(gl, program, GL_VERTEX_SHADER, vertex, result))
        return;
    GLint linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        result->id = program;
    else
        gl->GetProgramInfoLog(program, sizeof result->log, NULL, result->log);
}

/* Each table is indexed by columns, then rows. */
#define VECTOR_SETTERS(v) \
    { gl->Uniform1##v, gl->Uniform2##v, gl->Uniform3##v, gl->Uniform4##v }
#define MATRIX_SETTERS(v)                                                                \
    {                                                                                    \
        {gl->UniformMatrix2##v, gl->UniformMatrix2x3##v, gl->UniformMatrix2x4##v},       \
            {gl->UniformMatrix3x2##v, gl->UniformMatrix3##v, gl->UniformMatrix3x4##v}, { \
            gl->UniformMatrix4x2##v, gl->UniformMatrix4x3##v, gl->UniformMatrix4##v      \
        }                                                                                \
    }

void program_set(const Gl *gl, GLint location, const GlslUniform *uniform, const double *numbers,
                 void *scratch) {
    const int rows = uniform->rows, columns = uniform->columns, length = MAX(1, uniform->length);
    const int count = rows * columns * length;
    if (uniform->base == TYPE_DOUBLE) {
        const PFNGLUNIFORM1DVPROC vectors[] = VECTOR_SETTERS(dv);
        const PFNGLUNIFORMMATRIX2DVPROC matrices[3][3] = MATRIX_SETTERS(dv);
        if (columns > 1)
            matrices[columns - 2][rows - 2](location, length, GL_FALSE, numbers);
        else
            vectors[rows - 1](location, length, numbers);
    } else if (uniform->base == TYPE_FLOAT) {
        const PFNGLUNIFORM1FVPROC vectors[] = VECTOR_SETTERS(fv);
        const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = MATRIX_SETTERS(fv);
        float *floats = scratch;
        for (int i = 0; i < count; i++) floats[i] = (float)numbers[i];
        if (columns > 1)
            matrices[columns - 2][rows - 2](location, length, GL_FALSE, floats);
        else
            vectors[rows - 1](location, length, floats);
    } else {
        const PFNGLUNIFORM1IVPROC signed_vectors[] = VECTOR_SETTERS(iv);
        const PFNGLUNIFORM1UIVPROC unsigned_vectors[] = VECTOR_SETTERS(uiv);
        GLuint *integers = scratch;
        for (int i = 0; i < count; i++) integers[i] = (GLuint)llround(numbers[i]);
        if (uniform->base == TYPE_UINT)
            unsigned_vectors[rows - 1](location, length, integers);
        else
            signed_vectors[rows - 1](location, length, scratch);
    }
}
