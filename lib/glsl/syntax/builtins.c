#include "base/text.h"
#include "glsl/syntax/tree.h"

static const Builtin builtins[] = {
    {"radians|degrees|abs|sign|floor|trunc|round|roundEven|ceil|fract|min|max|matrixCompMult|fma|"
     "ldexp|bitfieldExtract|bitfieldInsert|bitfieldReverse",
     RESULT_FIRST, EFFECT_NONE, 1},
    {"mod|clamp|mix|sqrt|inversesqrt|normalize|cross|reflect|refract|faceforward", RESULT_FIRST,
     EFFECT_NONE, 4},
    {"sin|cos|exp|log|exp2|log2|asin|acos|inverse", RESULT_FIRST, EFFECT_NONE, 25},
    {"tan|atan|pow|sinh|cosh|tanh|asinh|acosh|atanh", RESULT_FIRST, EFFECT_NONE, 45},
    {"step|smoothstep", RESULT_LAST, EFFECT_NONE, 5},
    {"length|distance|dot|determinant", RESULT_SCALAR, EFFECT_NONE, 5},
    {"any|all", RESULT_BOOL, EFFECT_NONE, 2},
    {"lessThan|lessThanEqual|greaterThan|greaterThanEqual|equal|notEqual|not|isnan|isinf",
     RESULT_BOOLS, EFFECT_NONE, 1},
    {"floatBitsToInt|bitCount|findLSB|findMSB", RESULT_INTS, EFFECT_NONE, 1},
    {"floatBitsToUint", RESULT_UINTS, EFFECT_NONE, 1},
    {"intBitsToFloat|uintBitsToFloat", RESULT_FLOATS, EFFECT_NONE, 1},
    {"packUnorm2x16|packSnorm2x16|packHalf2x16|packUnorm4x8|packSnorm4x8", RESULT_UINT, EFFECT_NONE,
     10},
    {"unpackUnorm2x16|unpackSnorm2x16|unpackHalf2x16", RESULT_VEC2, EFFECT_NONE, 10},
    {"transpose|outerProduct|unpackUnorm4x8|unpackSnorm4x8|packDouble2x32|unpackDouble2x32",
     RESULT_UNKNOWN, EFFECT_NONE, 2},
    {"modf|frexp|uaddCarry|usubBorrow|umulExtended|imulExtended", RESULT_FIRST, EFFECT_WRITES, 3},
    {"dFdx|dFdy|fwidth|dFdxFine|dFdyFine|fwidthFine|dFdxCoarse|dFdyCoarse|fwidthCoarse",
     RESULT_FIRST, EFFECT_DERIVATIVE, 3},
    {"textureQueryLod", RESULT_VEC2, EFFECT_DERIVATIVE, 20},
    {"texture|textureProj|textureOffset|textureProjOffset|texture1D|texture2D|texture3D|"
     "textureCube|"
     "texture2DRect|texture2DProj",
     RESULT_TEXEL, EFFECT_SAMPLE, 40},
    {"texelFetch|texelFetchOffset", RESULT_TEXEL, EFFECT_FETCH, 10},
    {"textureLod|textureLodOffset|textureProjLod|textureProjLodOffset|textureGrad|"
     "textureGradOffset|"
     "textureProjGrad|textureProjGradOffset|textureGather|textureGatherOffset|texture2DLod|"
     "texture3DLod|textureCubeLod|texture2DProjLod|texture2DLodEXT|textureCubeLodEXT|"
     "texture2DProjLodEXT|texture2DGradEXT|textureCubeGradEXT|texture2DProjGradEXT",
     RESULT_TEXEL, EFFECT_FETCH, 40},
    {"textureSize", RESULT_TEXTURE_SIZE, EFFECT_FETCH, 2},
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

void builtins_install(Names *names) {
    const Strings reserved = text_split(names->arena, reserved_words, '|');
    EACH (word, reserved) name_of(names, *word)->reserved = true;
    for (int i = 0; i < COUNT(builtins); i++) {
        const Strings spellings = text_split(names->arena, builtins[i].names, '|');
        EACH (spelling, spellings) {
            Name *name = name_of(names, *spelling);
            name->builtin = &builtins[i];
            name->reserved = true;
        }
    }
}

static const Type *texture_result(ResultRule rule, const Type *sampler) {
    if (sampler->base != TYPE_OPAQUE || strstr(sampler->name, "Shadow")) return &unknown_type;
    if (rule == RESULT_TEXEL)
        return type_basic(*sampler->name == 'i'   ? TYPE_INT
                          : *sampler->name == 'u' ? TYPE_UINT
                                                  : TYPE_FLOAT,
                          4, 1);
    const int sides = strstr(sampler->name, "1D") ? 1 : strstr(sampler->name, "3D") ? 3 : 2;
    return type_basic(TYPE_INT, sides + (strstr(sampler->name, "Array") != NULL), 1);
}

const Type *builtin_result(const Builtin *builtin, const Node *arguments) {
    if (!arguments) return &unknown_type;
    const Type *first = arguments->type, *last = first;
    BaseType widest = first->base;
    for (const Node *argument = arguments; argument; argument = argument->next) {
        last = argument->type;
        if (type_is_numeric(last) && type_is_numeric(first)) widest = MAX(widest, last->base);
    }
    /* Desktop GLSL turns the integer in sin(1) into a float; only the cheapest row keeps it. */
    const bool keeps_integers = builtin->operations <= 4;
    if (!keeps_integers && type_is_numeric(first)) widest = MAX(widest, TYPE_FLOAT);
    switch (builtin->result) {
    case RESULT_FIRST: return type_basic(widest, first->rows, first->columns);
    case RESULT_LAST: return type_basic(widest, last->rows, 1);
    case RESULT_SCALAR: return type_basic(widest == TYPE_DOUBLE ? TYPE_DOUBLE : TYPE_FLOAT, 1, 1);
    case RESULT_BOOL: return type_basic(TYPE_BOOL, 1, 1);
    case RESULT_BOOLS: return type_basic(TYPE_BOOL, first->rows, 1);
    case RESULT_INTS: return type_basic(TYPE_INT, first->rows, 1);
    case RESULT_UINTS: return type_basic(TYPE_UINT, first->rows, 1);
    case RESULT_FLOATS: return type_basic(TYPE_FLOAT, first->rows, 1);
    case RESULT_UINT: return type_basic(TYPE_UINT, 1, 1);
    case RESULT_VEC2: return type_basic(TYPE_FLOAT, 2, 1);
    case RESULT_TEXEL:
    case RESULT_TEXTURE_SIZE: return texture_result(builtin->result, first);
    case RESULT_UNKNOWN: break;
    }
    return &unknown_type;
}

const char *builtin_modern_name(const char *name) {
    if (!starts_with(name, "texture") || !(is_digit(name[7]) || starts_with(name + 7, "Cube")))
        return name;
    const bool projects = strstr(name, "Proj") != NULL;
    if (strstr(name, "Lod")) return projects ? "textureProjLod" : "textureLod";
    if (strstr(name, "Grad")) return projects ? "textureProjGrad" : "textureGrad";
    return projects ? "textureProj" : "texture";
}
