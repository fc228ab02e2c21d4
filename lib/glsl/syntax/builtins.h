/* The built-in functions and variables. builtins.c has a row for each, with its signatures. */
#pragma once

#include "glsl/syntax/types.h"

/* clang-format off */
typedef enum {
    BUILTIN_NONE,
    BUILTIN_RADIANS, BUILTIN_DEGREES, BUILTIN_SIN, BUILTIN_COS, BUILTIN_TAN,
    BUILTIN_ASIN, BUILTIN_ACOS, BUILTIN_ATAN, /* with one argument or two */
    BUILTIN_SINH, BUILTIN_COSH, BUILTIN_TANH, BUILTIN_ASINH, BUILTIN_ACOSH, BUILTIN_ATANH,
    BUILTIN_POW, BUILTIN_EXP, BUILTIN_LOG, BUILTIN_EXP2, BUILTIN_LOG2,
    BUILTIN_SQRT, BUILTIN_INVERSE_SQRT,

    BUILTIN_ABS, BUILTIN_SIGN, BUILTIN_FLOOR, BUILTIN_TRUNC, BUILTIN_ROUND, BUILTIN_ROUND_EVEN,
    BUILTIN_CEIL, BUILTIN_FRACT, BUILTIN_MOD, BUILTIN_MODF, BUILTIN_MIN, BUILTIN_MAX, BUILTIN_CLAMP,
    BUILTIN_MIX, /* selects, if its last argument is of bools */
    BUILTIN_STEP, BUILTIN_SMOOTHSTEP, BUILTIN_ISNAN, BUILTIN_ISINF,
    BUILTIN_FMA, BUILTIN_FREXP, BUILTIN_LDEXP,
    BUILTIN_FLOAT_BITS_TO_INT, BUILTIN_FLOAT_BITS_TO_UINT,
    BUILTIN_INT_BITS_TO_FLOAT, BUILTIN_UINT_BITS_TO_FLOAT,

    BUILTIN_PACK_UNORM_2X16, BUILTIN_PACK_SNORM_2X16, BUILTIN_PACK_HALF_2X16,
    BUILTIN_PACK_UNORM_4X8, BUILTIN_PACK_SNORM_4X8, BUILTIN_PACK_DOUBLE_2X32,
    BUILTIN_UNPACK_UNORM_2X16, BUILTIN_UNPACK_SNORM_2X16, BUILTIN_UNPACK_HALF_2X16,
    BUILTIN_UNPACK_UNORM_4X8, BUILTIN_UNPACK_SNORM_4X8, BUILTIN_UNPACK_DOUBLE_2X32,

    BUILTIN_LENGTH, BUILTIN_DISTANCE, BUILTIN_DOT, BUILTIN_CROSS, BUILTIN_NORMALIZE,
    BUILTIN_FACEFORWARD, BUILTIN_REFLECT, BUILTIN_REFRACT,
    BUILTIN_MATRIX_COMP_MULT, BUILTIN_OUTER_PRODUCT, BUILTIN_TRANSPOSE,
    BUILTIN_DETERMINANT, BUILTIN_INVERSE,

    BUILTIN_LESS_THAN, BUILTIN_LESS_THAN_EQUAL, BUILTIN_GREATER_THAN, BUILTIN_GREATER_THAN_EQUAL,
    BUILTIN_EQUAL, BUILTIN_NOT_EQUAL, BUILTIN_ANY, BUILTIN_ALL, BUILTIN_NOT,

    BUILTIN_UADD_CARRY, BUILTIN_USUB_BORROW, BUILTIN_UMUL_EXTENDED, BUILTIN_IMUL_EXTENDED,
    BUILTIN_BITFIELD_EXTRACT, BUILTIN_BITFIELD_INSERT, BUILTIN_BITFIELD_REVERSE,
    BUILTIN_BIT_COUNT, BUILTIN_FIND_LSB, BUILTIN_FIND_MSB,

    BUILTIN_DFDX, BUILTIN_DFDY, BUILTIN_FWIDTH,
    BUILTIN_DFDX_FINE, BUILTIN_DFDY_FINE, BUILTIN_FWIDTH_FINE,
    BUILTIN_DFDX_COARSE, BUILTIN_DFDY_COARSE, BUILTIN_FWIDTH_COARSE,
    BUILTIN_INTERPOLATE_AT_CENTROID, BUILTIN_INTERPOLATE_AT_SAMPLE, BUILTIN_INTERPOLATE_AT_OFFSET,

    /* texture2D and its kin arrive as these. A bias, if given, is one more argument at the end. */
    BUILTIN_TEXTURE, BUILTIN_TEXTURE_OFFSET, BUILTIN_TEXTURE_PROJ, BUILTIN_TEXTURE_PROJ_OFFSET,
    BUILTIN_TEXTURE_LOD, BUILTIN_TEXTURE_LOD_OFFSET,
    BUILTIN_TEXTURE_PROJ_LOD, BUILTIN_TEXTURE_PROJ_LOD_OFFSET,
    BUILTIN_TEXTURE_GRAD, BUILTIN_TEXTURE_GRAD_OFFSET,
    BUILTIN_TEXTURE_PROJ_GRAD, BUILTIN_TEXTURE_PROJ_GRAD_OFFSET,
    BUILTIN_TEXEL_FETCH, BUILTIN_TEXEL_FETCH_OFFSET,
    BUILTIN_TEXTURE_GATHER, BUILTIN_TEXTURE_GATHER_OFFSET,
    BUILTIN_TEXTURE_SIZE, BUILTIN_TEXTURE_QUERY_LOD, BUILTIN_TEXTURE_QUERY_LEVELS,
    BUILTIN_TEXTURE_SAMPLES,
    BUILTIN_COUNT
} Builtin;
/* clang-format on */

typedef enum {
    EFFECT_NONE,   /* a pure function, and constant if its arguments are */
    EFFECT_FETCH,  /* reads a texture at a given level */
    EFFECT_SAMPLE, /* reads a texture, choosing the level from derivatives */
    EFFECT_DERIVATIVE,
    EFFECT_WRITES, /* has `out` parameters */
} Effect;

typedef struct BuiltinRow {
    const char *name;
    const char *signatures; /* in the notation of signatures.h */
    unsigned bases;         /* a bit for each BaseType that a signature's T may have */
    int operations;         /* for each component, roughly */
    Effect effect;
} BuiltinRow;

extern const BuiltinRow builtins[BUILTIN_COUNT];

/* Variables that the device provides or takes. gl_FragColor, gl_FragData and a shader's `out`
 * variables are plain globals, which sv_shade() returns; gl_Max... are the prelude's constants. */
typedef enum {
    VARIABLE_ORDINARY,
    VARIABLE_FRAG_COORD, /* a global of the prelude's, which the device sets before sv_start() */
    VARIABLE_FRONT_FACING,
    VARIABLE_POINT_COORD,
    VARIABLE_FRAG_DEPTH,
    VARIABLE_HELPER_INVOCATION,
    VARIABLE_PRIMITIVE_ID,
    VARIABLE_SAMPLE_ID,
    VARIABLE_SAMPLE_POSITION,
    VARIABLE_LAYER,
    VARIABLE_POSITION,
    VARIABLE_POINT_SIZE,
    VARIABLE_VERTEX_ID,
    VARIABLE_INSTANCE_ID,
    VARIABLE_COUNT
} BuiltinVariable;

typedef struct {
    const char *name;
    BaseType base;
    int rows;
    bool output;
} BuiltinVariableRow;

extern const BuiltinVariableRow builtin_variables[VARIABLE_COUNT];

/* Teaches `names` the built-in functions and the reserved words. */
void builtins_install(Names *names);
/* The row that the name spells, or BUILTIN_NONE. */
Builtin builtin_named(const Name *name);
/* Whether the argument at `index` is written to. */
bool builtin_writes(Builtin builtin, int index);
