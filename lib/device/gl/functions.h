/* The GL functions that we call. The table is our own because libepoxy cannot serve OSMesa. */
#pragma once

#include <GL/glcorearb.h>

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(ACTIVETEXTURE, ActiveTexture) X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer) \
    X(BINDBUFFERBASE, BindBufferBase) X(BINDFRAMEBUFFER, BindFramebuffer) \
    X(BINDSAMPLER, BindSampler) X(BINDTEXTURE, BindTexture) X(BINDVERTEXARRAY, BindVertexArray) \
    X(BLENDFUNCSEPARATE, BlendFuncSeparate) X(BLITFRAMEBUFFER, BlitFramebuffer) \
    X(BUFFERDATA, BufferData) X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus) \
    X(CLEARBUFFERFV, ClearBufferfv) X(COMPILESHADER, CompileShader) \
    X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader) X(DELETESHADER, DeleteShader) \
    X(DELETEFRAMEBUFFERS, DeleteFramebuffers) X(DELETETEXTURES, DeleteTextures) \
    X(DISABLE, Disable) X(DRAWARRAYS, DrawArrays) X(ENABLE, Enable) X(FINISH, Finish) \
    X(FLUSH, Flush) X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D) X(GENBUFFERS, GenBuffers) \
    X(GENERATEMIPMAP, GenerateMipmap) X(GENFRAMEBUFFERS, GenFramebuffers) \
    X(GENSAMPLERS, GenSamplers) X(GENTEXTURES, GenTextures) X(GENVERTEXARRAYS, GenVertexArrays) \
    X(GETBUFFERSUBDATA, GetBufferSubData) X(GETERROR, GetError) X(GETINTEGERV, GetIntegerv) \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog) X(GETPROGRAMIV, GetProgramiv) \
    X(GETSHADERINFOLOG, GetShaderInfoLog) X(GETSHADERIV, GetShaderiv) X(GETSTRING, GetString) \
    X(GETUNIFORMLOCATION, GetUniformLocation) X(LINKPROGRAM, LinkProgram) \
    X(MAPBUFFERRANGE, MapBufferRange) X(PIXELSTOREI, PixelStorei) X(READPIXELS, ReadPixels) \
    X(SAMPLERPARAMETERI, SamplerParameteri) X(SCISSOR, Scissor) X(SHADERSOURCE, ShaderSource) \
    X(TEXIMAGE2D, TexImage2D) X(TEXIMAGE3D, TexImage3D) X(TEXPARAMETERI, TexParameteri) \
    X(TEXSUBIMAGE2D, TexSubImage2D) X(UNMAPBUFFER, UnmapBuffer) X(USEPROGRAM, UseProgram) \
    X(VIEWPORT, Viewport) \
    X(UNIFORM1FV, Uniform1fv) X(UNIFORM2FV, Uniform2fv) X(UNIFORM3FV, Uniform3fv) \
    X(UNIFORM4FV, Uniform4fv) X(UNIFORM1IV, Uniform1iv) X(UNIFORM2IV, Uniform2iv) \
    X(UNIFORM3IV, Uniform3iv) X(UNIFORM4IV, Uniform4iv) X(UNIFORM1UIV, Uniform1uiv) \
    X(UNIFORM2UIV, Uniform2uiv) X(UNIFORM3UIV, Uniform3uiv) X(UNIFORM4UIV, Uniform4uiv) \
    GL_MATRIX_FUNCTIONS(X, FV, fv)

/* Only a shader of version 400 or later can need these, so a driver may lack them. */
#define GL_OPTIONAL_FUNCTIONS(X) \
    X(UNIFORM1DV, Uniform1dv) X(UNIFORM2DV, Uniform2dv) X(UNIFORM3DV, Uniform3dv) \
    X(UNIFORM4DV, Uniform4dv) GL_MATRIX_FUNCTIONS(X, DV, dv)

#define GL_MATRIX_FUNCTIONS(X, V, v) \
    X(UNIFORMMATRIX2##V, UniformMatrix2##v) X(UNIFORMMATRIX3##V, UniformMatrix3##v) \
    X(UNIFORMMATRIX4##V, UniformMatrix4##v) \
    X(UNIFORMMATRIX2X3##V, UniformMatrix2x3##v) X(UNIFORMMATRIX2X4##V, UniformMatrix2x4##v) \
    X(UNIFORMMATRIX3X2##V, UniformMatrix3x2##v) X(UNIFORMMATRIX3X4##V, UniformMatrix3x4##v) \
    X(UNIFORMMATRIX4X2##V, UniformMatrix4x2##v) X(UNIFORMMATRIX4X3##V, UniformMatrix4x3##v)

typedef struct {
#define GL_MEMBER(TYPE, name) PFNGL##TYPE##PROC name;
    GL_FUNCTIONS(GL_MEMBER)
    GL_OPTIONAL_FUNCTIONS(GL_MEMBER)
#undef GL_MEMBER
    PFNGLGETGRAPHICSRESETSTATUSPROC GetGraphicsResetStatus; /* NULL unless the context is robust */
} Gl;
/* clang-format on */
