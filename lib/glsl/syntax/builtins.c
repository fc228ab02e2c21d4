#include "glsl/syntax/builtins.h"

#include "base/text.h"

enum {
    BOOLS = 1 << TYPE_BOOL,
    FLOATS = 1 << TYPE_FLOAT,
    REALS = FLOATS | 1 << TYPE_DOUBLE,
    SIGNED = REALS | 1 << TYPE_INT,
    INTEGERS = 1 << TYPE_INT | 1 << TYPE_UINT,
    NUMBERS = REALS | INTEGERS,
};

const BuiltinRow builtins[BUILTIN_COUNT] = {
    [BUILTIN_RADIANS] = {"radians", "T:T", FLOATS, 1, EFFECT_NONE},
    [BUILTIN_DEGREES] = {"degrees", "T:T", FLOATS, 1, EFFECT_NONE},
    [BUILTIN_SIN] = {"sin", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_COS] = {"cos", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_TAN] = {"tan", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_ASIN] = {"asin", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_ACOS] = {"acos", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_ATAN] = {"atan", "T:T T:TT", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_SINH] = {"sinh", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_COSH] = {"cosh", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_TANH] = {"tanh", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_ASINH] = {"asinh", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_ACOSH] = {"acosh", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_ATANH] = {"atanh", "T:T", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_POW] = {"pow", "T:TT", FLOATS, 45, EFFECT_NONE},
    [BUILTIN_EXP] = {"exp", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_LOG] = {"log", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_EXP2] = {"exp2", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_LOG2] = {"log2", "T:T", FLOATS, 25, EFFECT_NONE},
    [BUILTIN_SQRT] = {"sqrt", "T:T", REALS, 4, EFFECT_NONE},
    [BUILTIN_INVERSE_SQRT] = {"inversesqrt", "T:T", REALS, 4, EFFECT_NONE},

    [BUILTIN_ABS] = {"abs", "T:T", SIGNED, 1, EFFECT_NONE},
    [BUILTIN_SIGN] = {"sign", "T:T", SIGNED, 1, EFFECT_NONE},
    [BUILTIN_FLOOR] = {"floor", "T:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_TRUNC] = {"trunc", "T:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_ROUND] = {"round", "T:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_ROUND_EVEN] = {"roundEven", "T:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_CEIL] = {"ceil", "T:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_FRACT] = {"fract", "T:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_MOD] = {"mod", "T:TT T:TS", REALS, 4, EFFECT_NONE},
    [BUILTIN_MODF] = {"modf", "T:T&T", REALS, 3, EFFECT_WRITES},
    [BUILTIN_MIN] = {"min", "T:TT T:TS", NUMBERS, 1, EFFECT_NONE},
    [BUILTIN_MAX] = {"max", "T:TT T:TS", NUMBERS, 1, EFFECT_NONE},
    [BUILTIN_CLAMP] = {"clamp", "T:TTT T:TSS", NUMBERS, 4, EFFECT_NONE},
    [BUILTIN_MIX] = {"mix", "T:TTT T:TTS A:AAB", REALS, 4, EFFECT_NONE},
    [BUILTIN_STEP] = {"step", "T:TT T:ST", REALS, 5, EFFECT_NONE},
    [BUILTIN_SMOOTHSTEP] = {"smoothstep", "T:TTT T:SST", REALS, 5, EFFECT_NONE},
    [BUILTIN_ISNAN] = {"isnan", "B:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_ISINF] = {"isinf", "B:T", REALS, 1, EFFECT_NONE},
    [BUILTIN_FMA] = {"fma", "T:TTT", REALS, 1, EFFECT_NONE},
    [BUILTIN_FREXP] = {"frexp", "T:T&I", REALS, 3, EFFECT_WRITES},
    [BUILTIN_LDEXP] = {"ldexp", "T:TI", REALS, 1, EFFECT_NONE},
    [BUILTIN_FLOAT_BITS_TO_INT] = {"floatBitsToInt", "I:F", 0, 1, EFFECT_NONE},
    [BUILTIN_FLOAT_BITS_TO_UINT] = {"floatBitsToUint", "U:F", 0, 1, EFFECT_NONE},
    [BUILTIN_INT_BITS_TO_FLOAT] = {"intBitsToFloat", "F:I", 0, 1, EFFECT_NONE},
    [BUILTIN_UINT_BITS_TO_FLOAT] = {"uintBitsToFloat", "F:U", 0, 1, EFFECT_NONE},

    [BUILTIN_PACK_UNORM_2X16] = {"packUnorm2x16", "u:f2", 0, 10, EFFECT_NONE},
    [BUILTIN_PACK_SNORM_2X16] = {"packSnorm2x16", "u:f2", 0, 10, EFFECT_NONE},
    [BUILTIN_PACK_HALF_2X16] = {"packHalf2x16", "u:f2", 0, 10, EFFECT_NONE},
    [BUILTIN_PACK_UNORM_4X8] = {"packUnorm4x8", "u:f4", 0, 10, EFFECT_NONE},
    [BUILTIN_PACK_SNORM_4X8] = {"packSnorm4x8", "u:f4", 0, 10, EFFECT_NONE},
    [BUILTIN_PACK_DOUBLE_2X32] = {"packDouble2x32", "d:u2", 0, 2, EFFECT_NONE},
    [BUILTIN_UNPACK_UNORM_2X16] = {"unpackUnorm2x16", "f2:u", 0, 10, EFFECT_NONE},
    [BUILTIN_UNPACK_SNORM_2X16] = {"unpackSnorm2x16", "f2:u", 0, 10, EFFECT_NONE},
    [BUILTIN_UNPACK_HALF_2X16] = {"unpackHalf2x16", "f2:u", 0, 10, EFFECT_NONE},
    [BUILTIN_UNPACK_UNORM_4X8] = {"unpackUnorm4x8", "f4:u", 0, 2, EFFECT_NONE},
    [BUILTIN_UNPACK_SNORM_4X8] = {"unpackSnorm4x8", "f4:u", 0, 2, EFFECT_NONE},
    [BUILTIN_UNPACK_DOUBLE_2X32] = {"unpackDouble2x32", "u2:d", 0, 2, EFFECT_NONE},

    [BUILTIN_LENGTH] = {"length", "S:T", REALS, 5, EFFECT_NONE},
    [BUILTIN_DISTANCE] = {"distance", "S:TT", REALS, 5, EFFECT_NONE},
    [BUILTIN_DOT] = {"dot", "S:TT", REALS, 5, EFFECT_NONE},
    [BUILTIN_CROSS] = {"cross", "T3:T3T3", REALS, 4, EFFECT_NONE},
    [BUILTIN_NORMALIZE] = {"normalize", "T:T", REALS, 4, EFFECT_NONE},
    [BUILTIN_FACEFORWARD] = {"faceforward", "T:TTT", REALS, 4, EFFECT_NONE},
    [BUILTIN_REFLECT] = {"reflect", "T:TT", REALS, 4, EFFECT_NONE},
    [BUILTIN_REFRACT] = {"refract", "T:TTS", REALS, 4, EFFECT_NONE},
    [BUILTIN_MATRIX_COMP_MULT] = {"matrixCompMult", "M:MM", REALS, 1, EFFECT_NONE},
    [BUILTIN_OUTER_PRODUCT] = {"outerProduct", "M:VW", REALS, 2, EFFECT_NONE},
    [BUILTIN_TRANSPOSE] = {"transpose", "X:M", REALS, 2, EFFECT_NONE},
    [BUILTIN_DETERMINANT] = {"determinant", "S:Q", REALS, 5, EFFECT_NONE},
    [BUILTIN_INVERSE] = {"inverse", "Q:Q", REALS, 25, EFFECT_NONE},

    [BUILTIN_LESS_THAN] = {"lessThan", "B:VV", NUMBERS, 1, EFFECT_NONE},
    [BUILTIN_LESS_THAN_EQUAL] = {"lessThanEqual", "B:VV", NUMBERS, 1, EFFECT_NONE},
    [BUILTIN_GREATER_THAN] = {"greaterThan", "B:VV", NUMBERS, 1, EFFECT_NONE},
    [BUILTIN_GREATER_THAN_EQUAL] = {"greaterThanEqual", "B:VV", NUMBERS, 1, EFFECT_NONE},
    [BUILTIN_EQUAL] = {"equal", "B:VV", NUMBERS | BOOLS, 1, EFFECT_NONE},
    [BUILTIN_NOT_EQUAL] = {"notEqual", "B:VV", NUMBERS | BOOLS, 1, EFFECT_NONE},
    [BUILTIN_ANY] = {"any", "b:V", BOOLS, 2, EFFECT_NONE},
    [BUILTIN_ALL] = {"all", "b:V", BOOLS, 2, EFFECT_NONE},
    [BUILTIN_NOT] = {"not", "V:V", BOOLS, 1, EFFECT_NONE},

    [BUILTIN_UADD_CARRY] = {"uaddCarry", "U:UU&U", 0, 3, EFFECT_WRITES},
    [BUILTIN_USUB_BORROW] = {"usubBorrow", "U:UU&U", 0, 3, EFFECT_WRITES},
    [BUILTIN_UMUL_EXTENDED] = {"umulExtended", "v:UU&U&U", 0, 3, EFFECT_WRITES},
    [BUILTIN_IMUL_EXTENDED] = {"imulExtended", "v:II&I&I", 0, 3, EFFECT_WRITES},
    [BUILTIN_BITFIELD_EXTRACT] = {"bitfieldExtract", "T:Tii", INTEGERS, 1, EFFECT_NONE},
    [BUILTIN_BITFIELD_INSERT] = {"bitfieldInsert", "T:TTii", INTEGERS, 1, EFFECT_NONE},
    [BUILTIN_BITFIELD_REVERSE] = {"bitfieldReverse", "T:T", INTEGERS, 1, EFFECT_NONE},
    [BUILTIN_BIT_COUNT] = {"bitCount", "I:T", INTEGERS, 1, EFFECT_NONE},
    [BUILTIN_FIND_LSB] = {"findLSB", "I:T", INTEGERS, 1, EFFECT_NONE},
    [BUILTIN_FIND_MSB] = {"findMSB", "I:T", INTEGERS, 1, EFFECT_NONE},

    [BUILTIN_DFDX] = {"dFdx", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_DFDY] = {"dFdy", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_FWIDTH] = {"fwidth", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_DFDX_FINE] = {"dFdxFine", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_DFDY_FINE] = {"dFdyFine", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_FWIDTH_FINE] = {"fwidthFine", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_DFDX_COARSE] = {"dFdxCoarse", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_DFDY_COARSE] = {"dFdyCoarse", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_FWIDTH_COARSE] = {"fwidthCoarse", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_INTERPOLATE_AT_CENTROID] = {"interpolateAtCentroid", "F:F", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_INTERPOLATE_AT_SAMPLE] = {"interpolateAtSample", "F:Fi", 0, 3, EFFECT_DERIVATIVE},
    [BUILTIN_INTERPOLATE_AT_OFFSET] = {"interpolateAtOffset", "F:Ff2", 0, 3, EFFECT_DERIVATIVE},

    [BUILTIN_TEXTURE] = {"texture", "G:sP G:sPf", 0, 40, EFFECT_SAMPLE},
    [BUILTIN_TEXTURE_OFFSET] = {"textureOffset", "G:sPO G:sPOf", 0, 40, EFFECT_SAMPLE},
    [BUILTIN_TEXTURE_PROJ] = {"textureProj", "G:sJ G:sJf", 0, 40, EFFECT_SAMPLE},
    [BUILTIN_TEXTURE_PROJ_OFFSET] = {"textureProjOffset", "G:sJO G:sJOf", 0, 40, EFFECT_SAMPLE},
    [BUILTIN_TEXTURE_LOD] = {"textureLod", "G:sPf", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_LOD_OFFSET] = {"textureLodOffset", "G:sPfO", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_PROJ_LOD] = {"textureProjLod", "G:sJf", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_PROJ_LOD_OFFSET] = {"textureProjLodOffset", "G:sJfO", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_GRAD] = {"textureGrad", "G:sPDD", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_GRAD_OFFSET] = {"textureGradOffset", "G:sPDDO", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_PROJ_GRAD] = {"textureProjGrad", "G:sJDD", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_PROJ_GRAD_OFFSET] = {"textureProjGradOffset", "G:sJDDO", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXEL_FETCH] = {"texelFetch", "G:sCi G:sC", 0, 10, EFFECT_FETCH},
    [BUILTIN_TEXEL_FETCH_OFFSET] = {"texelFetchOffset", "G:sCiO G:sCO", 0, 10, EFFECT_FETCH},
    [BUILTIN_TEXTURE_GATHER] = {"textureGather", "H:sL H:sLi H:sLf", 0, 40, EFFECT_FETCH},
    [BUILTIN_TEXTURE_GATHER_OFFSET] = {"textureGatherOffset", "H:sLO H:sLOi H:sLfO", 0, 40,
                                       EFFECT_FETCH},
    [BUILTIN_TEXTURE_SIZE] = {"textureSize", "Z:si Z:s", 0, 2, EFFECT_FETCH},
    [BUILTIN_TEXTURE_QUERY_LOD] = {"textureQueryLod", "f2:sD", 0, 20, EFFECT_DERIVATIVE},
    [BUILTIN_TEXTURE_QUERY_LEVELS] = {"textureQueryLevels", "i:s", 0, 2, EFFECT_FETCH},
    [BUILTIN_TEXTURE_SAMPLES] = {"textureSamples", "i:s", 0, 2, EFFECT_FETCH},
};

/* The names of GLSL ES 1.00, its extensions and old desktop versions. */
static const struct {
    const char *names;
    Builtin builtin;
} old_names[] = {
    {"texture1D|texture2D|texture3D|textureCube|texture2DRect", BUILTIN_TEXTURE},
    {"texture2DProj", BUILTIN_TEXTURE_PROJ},
    {"texture2DLod|texture3DLod|textureCubeLod|texture2DLodEXT|textureCubeLodEXT",
     BUILTIN_TEXTURE_LOD},
    {"texture2DProjLod|texture2DProjLodEXT", BUILTIN_TEXTURE_PROJ_LOD},
    {"texture2DGradEXT|textureCubeGradEXT", BUILTIN_TEXTURE_GRAD},
    {"texture2DProjGradEXT", BUILTIN_TEXTURE_PROJ_GRAD},
};

const BuiltinVariableRow builtin_variables[VARIABLE_COUNT] = {
    [VARIABLE_FRAG_COORD] = {"gl_FragCoord", TYPE_FLOAT, 4, false},
    [VARIABLE_FRONT_FACING] = {"gl_FrontFacing", TYPE_BOOL, 1, false},
    [VARIABLE_POINT_COORD] = {"gl_PointCoord", TYPE_FLOAT, 2, false},
    [VARIABLE_FRAG_DEPTH] = {"gl_FragDepth", TYPE_FLOAT, 1, true},
    [VARIABLE_HELPER_INVOCATION] = {"gl_HelperInvocation", TYPE_BOOL, 1, false},
    [VARIABLE_PRIMITIVE_ID] = {"gl_PrimitiveID", TYPE_INT, 1, false},
    [VARIABLE_SAMPLE_ID] = {"gl_SampleID", TYPE_INT, 1, false},
    [VARIABLE_SAMPLE_POSITION] = {"gl_SamplePosition", TYPE_FLOAT, 2, false},
    [VARIABLE_LAYER] = {"gl_Layer", TYPE_INT, 1, false},
    [VARIABLE_POSITION] = {"gl_Position", TYPE_FLOAT, 4, true},
    [VARIABLE_POINT_SIZE] = {"gl_PointSize", TYPE_FLOAT, 1, true},
    [VARIABLE_VERTEX_ID] = {"gl_VertexID", TYPE_INT, 1, false},
    [VARIABLE_INSTANCE_ID] = {"gl_InstanceID", TYPE_INT, 1, false},
};

/* Words that some version of GLSL keeps for itself and another lets a shader use. */
static const char reserved_words[] =
    "main|active|asm|atomic_uint|attribute|buffer|cast|centroid|class|coherent|common|enum|extern|"
    "external|filter|fixed|flat|fvec2|fvec3|fvec4|goto|half|hvec2|hvec3|hvec4|inline|input|"
    "interface|invariant|layout|long|namespace|noinline|noperspective|output|packed|partition|"
    "patch|precise|public|readonly|resource|restrict|row_major|column_major|sample|sampler3DRect|"
    "samplerExternalOES|shared|short|sizeof|smooth|static|subroutine|superp|template|this|typedef|"
    "union|unsigned|using|volatile|writeonly|demote|defined|noise1|noise2|noise3|noise4|ftransform|"
    "barrier|shadow1D|shadow2D|min3|max3|mid3|average|imageSize|imageLoad|imageStore";

static void install(Names *names, const char *spelling, Builtin builtin) {
    Name *name = name_of(names, spelling);
    name->builtin = &builtins[builtin];
    name->reserved = true;
}

void builtins_install(Names *names) {
    const Strings reserved = text_split(names->arena, reserved_words, '|');
    EACH (word, reserved) name_of(names, *word)->reserved = true;
    for (Builtin builtin = BUILTIN_NONE + 1; builtin < BUILTIN_COUNT; builtin++)
        install(names, builtins[builtin].name, builtin);
    for (int i = 0; i < COUNT(old_names); i++) {
        const Strings spellings = text_split(names->arena, old_names[i].names, '|');
        EACH (spelling, spellings) install(names, *spelling, old_names[i].builtin);
    }
}

Builtin builtin_named(const Name *name) {
    return name->builtin ? (Builtin)(name->builtin - builtins) : BUILTIN_NONE;
}

bool builtin_writes(Builtin builtin, int index) {
    if (builtins[builtin].effect != EFFECT_WRITES) return false;
    /* Each of these has one signature, with its outputs last and one letter for each input. */
    const char *parameters = strchr(builtins[builtin].signatures, ':') + 1;
    return index >= (int)strcspn(parameters, "&");
}
