/* What a scene needs to know of the language, without the tree. */
#pragma once

typedef enum { SHADER_FRAGMENT, SHADER_VERTEX } ShaderStage;

/* From TYPE_INT to TYPE_DOUBLE, each converts implicitly to those after it. */
typedef enum {
    TYPE_UNKNOWN,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_UINT,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_OPAQUE, /* a sampler */
    TYPE_STRUCT,
    TYPE_ARRAY
} BaseType;

typedef struct Tree Tree;
