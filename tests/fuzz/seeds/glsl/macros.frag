#version 300 es
#extension GL_OES_standard_derivatives : enable
#define JOIN(a, b) a##b
#define TWICE(x) ((x) + \
    (x))
#if defined(GL_ES) && (__VERSION__ >= 300 || 1 << 2 > 0x3 % 2)
precision highp float;
#elif !defined TWICE
#error no
#else
#include "other.glsl"
#endif
#undef JOIN
#line 40
out vec4 colour; /* a comment */
void main() { colour = vec4(TWICE(TWICE(.125)), 1e-1, __LINE__, 1u); } // another
