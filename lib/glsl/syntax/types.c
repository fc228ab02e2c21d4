#include "glsl/syntax/types.h"

#include "base/text.h"

const Type unknown_type = {.base = TYPE_UNKNOWN, .name = "?"};

/* clang-format off */
#define BASIC(kind, r, c, spelling) {.base = (kind), .rows = (r), .columns = (c), .name = spelling}
#define VECTORS(base, scalar, prefix) \
    BASIC(base, 1, 1, scalar), BASIC(base, 2, 1, prefix "vec2"), BASIC(base, 3, 1, prefix "vec3"), \
    BASIC(base, 4, 1, prefix "vec4")
#define MATRICES(base, p) \
    BASIC(base, 2, 2, p "mat2"),   BASIC(base, 3, 3, p "mat3"),   BASIC(base, 4, 4, p "mat4"), \
    BASIC(base, 2, 2, p "mat2x2"), BASIC(base, 3, 2, p "mat2x3"), BASIC(base, 4, 2, p "mat2x4"), \
    BASIC(base, 2, 3, p "mat3x2"), BASIC(base, 3, 3, p "mat3x3"), BASIC(base, 4, 3, p "mat3x4"), \
    BASIC(base, 2, 4, p "mat4x2"), BASIC(base, 3, 4, p "mat4x3"), BASIC(base, 4, 4, p "mat4x4")

static const Type basic_types[] = {
    VECTORS(TYPE_FLOAT, "float", ""), VECTORS(TYPE_INT, "int", "i"), VECTORS(TYPE_BOOL, "bool", "b"),
    VECTORS(TYPE_UINT, "uint", "u"), VECTORS(TYPE_DOUBLE, "double", "d"),
    MATRICES(TYPE_FLOAT, ""), MATRICES(TYPE_DOUBLE, "d"), BASIC(TYPE_VOID, 0, 0, "void"),
};
/* clang-format on */

static const struct {
    const char *spelling;
    SamplerShape shape;
    bool layered;
} sampler_shapes[] = {
    {"1D", SAMPLER_1D, false},
    {"2D", SAMPLER_2D, false},
    {"3D", SAMPLER_3D, false},
    {"Cube", SAMPLER_CUBE, false},
    {"2DRect", SAMPLER_RECTANGLE, false},
    {"Buffer", SAMPLER_BUFFER, false},
    {"2DMS", SAMPLER_MULTISAMPLE, false},
    {"1DArray", SAMPLER_1D, true},
    {"2DArray", SAMPLER_2D, true},
    {"CubeArray", SAMPLER_CUBE, true},
    {"2DMSArray", SAMPLER_MULTISAMPLE, true},
};

static void install(Names *names, const Type *type) {
    Name *name = name_of(names, type->name);
    name->type = type;
    name->reserved = true;
}

static void install_sampler(Names *names, const char *prefix, const char *shape, SamplerKind kind) {
    Type *type = NEW(names->arena, Type);
    *type = (Type){.base = TYPE_OPAQUE,
                   .rows = 1,
                   .columns = 1,
                   .name = text_format(names->arena, "%ssampler%s%s", prefix, shape,
                                       kind.shadow ? "Shadow" : ""),
                   .sampler = kind};
    install(names, type);
    /* Images are refused, but the driver keeps their names. */
    name_of(names, text_format(names->arena, "%simage%s", prefix, shape))->reserved = true;
}

void types_install(Names *names) {
    for (int i = 0; i < COUNT(basic_types); i++) install(names, &basic_types[i]);
    for (int i = 0; i < COUNT(sampler_shapes); i++) {
        const char *spelling = sampler_shapes[i].spelling;
        const SamplerShape shape = sampler_shapes[i].shape;
        const bool layered = sampler_shapes[i].layered;
        install_sampler(names, "", spelling, (SamplerKind){shape, TYPE_FLOAT, layered, false});
        install_sampler(names, "", spelling, (SamplerKind){shape, TYPE_FLOAT, layered, true});
        install_sampler(names, "i", spelling, (SamplerKind){shape, TYPE_INT, layered, false});
        install_sampler(names, "u", spelling, (SamplerKind){shape, TYPE_UINT, layered, false});
    }
}

const Type *type_basic(BaseType base, int rows, int columns) {
    for (const Type *type = basic_types; type < basic_types + COUNT(basic_types); type++)
        if (type->base == base && type->rows == rows && type->columns == columns) return type;
    return &unknown_type;
}

const Type *type_scalar(BaseType base) { return type_basic(base, 1, 1); }

const Type *type_void(void) { return type_basic(TYPE_VOID, 0, 0); }

const Type *type_array(Arena *arena, const Type *element, int length, const struct Node *size) {
    Type *type = NEW(arena, Type);
    *type = (Type){.base = TYPE_ARRAY,
                   .name = element->name,
                   .element = element,
                   .length = length,
                   .size = length ? NULL : size};
    return type;
}

const Type *type_sized_like(Arena *arena, const Type *type, const Type *model) {
    if (type->base != TYPE_ARRAY || model->base != TYPE_ARRAY || type_is_complete(type))
        return type;
    const Type *sized = type->length || type->size ? type : model;
    return type_array(arena, type_sized_like(arena, type->element, model->element), sized->length,
                      sized->size);
}

bool type_is_numeric(const Type *type) {
    return type->base >= TYPE_BOOL && type->base <= TYPE_DOUBLE;
}

bool type_is_integer(const Type *type) { return type->base == TYPE_INT || type->base == TYPE_UINT; }

bool type_is_scalar(const Type *type) { return type_is_numeric(type) && type->rows == 1; }

bool type_is_complete(const Type *type) {
    if (type->base == TYPE_ARRAY) return type->length && type_is_complete(type->element);
    return type->base != TYPE_UNKNOWN;
}

bool types_equal(const Type *a, const Type *b) {
    if (a->base != b->base || a->base == TYPE_UNKNOWN) return false;
    if (a->base == TYPE_ARRAY) return a->length == b->length && types_equal(a->element, b->element);
    return type_is_numeric(a) ? a->rows == b->rows && a->columns == b->columns : a == b;
}

bool type_converts(const Type *from, const Type *to) {
    if (from->base < TYPE_INT || to->base > TYPE_DOUBLE || from->base >= to->base)
        return types_equal(from, to);
    return from->rows == to->rows && from->columns == to->columns;
}

int type_length(const Type *type) {
    if (type->base == TYPE_ARRAY) return type->length;
    return type->columns > 1 ? type->columns : type->rows > 1 ? type->rows : 0;
}

const Type *type_of_element(const Type *type) {
    if (type->base == TYPE_ARRAY) return type->element;
    if (type->rows < 2) return &unknown_type;
    return type_basic(type->base, type->columns > 1 ? type->rows : 1, 1);
}

int type_components(const Type *type) {
    if (type->base == TYPE_STRUCT) return type_field_offset(type, type->fields.count);
    if (type->base != TYPE_ARRAY) return type->rows * type->columns;
    const int64_t count = (int64_t)type->length * type_components(type->element);
    return (int)MIN(count, INT32_MAX);
}

int type_field_offset(const Type *type, int field) {
    int64_t offset = 0;
    for (int i = 0; i < field; i++) offset += type_components(type->fields.at[i].type);
    return (int)MIN(offset, INT32_MAX);
}
