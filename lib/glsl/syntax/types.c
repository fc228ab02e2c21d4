#include "base/text.h"
#include "glsl/preprocess/operators.h"
#include "glsl/syntax/tree.h"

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

static void install(Names *names, const Type *type) {
    Name *name = name_of(names, type->name);
    name->type = type;
    name->reserved = true;
}

static void install_opaque(Names *names, const char *spelling) {
    Type *type = NEW(names->arena, Type);
    *type = (Type){.base = TYPE_OPAQUE, .rows = 1, .columns = 1, .name = spelling};
    install(names, type);
}

void types_install(Names *names) {
    static const char *const kinds[] = {"sampler", "isampler", "usampler",
                                        "image",   "iimage",   "uimage"};
    static const char *const shapes[] = {"1D",     "2D",      "3D",       "Cube",
                                         "2DRect", "1DArray", "2DArray",  "CubeArray",
                                         "Buffer", "2DMS",    "2DMSArray"};
    for (int i = 0; i < COUNT(basic_types); i++) install(names, &basic_types[i]);
    for (int shape = 0; shape < COUNT(shapes); shape++) {
        for (int kind = 0; kind < COUNT(kinds); kind++)
            install_opaque(names, text_format(names->arena, "%s%s", kinds[kind], shapes[shape]));
        install_opaque(names, text_format(names->arena, "sampler%sShadow", shapes[shape]));
    }
}

const Type *type_basic(BaseType base, int rows, int columns) {
    for (const Type *type = basic_types; type < basic_types + COUNT(basic_types); type++)
        if (type->base == base && type->rows == rows && type->columns == columns) return type;
    return &unknown_type;
}

const Type *type_array(Arena *arena, const Type *element, int length, Node *size) {
    Type *type = NEW(arena, Type);
    *type = (Type){.base = TYPE_ARRAY,
                   .name = element->name,
                   .element = element,
                   .length = length,
                   .size = size};
    return type;
}

bool type_is_numeric(const Type *type) {
    return type->base >= TYPE_BOOL && type->base <= TYPE_DOUBLE;
}

bool types_equal(const Type *a, const Type *b) {
    if (a->base != b->base || a->base == TYPE_UNKNOWN) return false;
    if (a->base == TYPE_ARRAY) return a->length == b->length && types_equal(a->element, b->element);
    return type_is_numeric(a) ? a->rows == b->rows && a->columns == b->columns : a == b;
}

const Type *type_of_binary(const char *op, const Type *a, const Type *b) {
    const Precedence precedence = precedence_of(op);
    if (!precedence) return *op == ',' ? b : a;
    if (precedence <= PRECEDENCE_AND || precedence == PRECEDENCE_EQUALITY ||
        precedence == PRECEDENCE_ORDER)
        return type_basic(TYPE_BOOL, 1, 1);
    if (precedence == PRECEDENCE_SHIFT) return a;
    if (!type_is_numeric(a) || !type_is_numeric(b)) return &unknown_type;
    const BaseType base = MAX(a->base, b->base);
    if (*op == '*' && a->rows > 1 && b->rows > 1 && (a->columns > 1 || b->columns > 1))
        return a->columns == 1 ? type_basic(base, b->columns, 1)
                               : type_basic(base, a->rows, b->columns);
    return type_basic(base, MAX(a->rows, b->rows), MAX(a->columns, b->columns));
}

const Type *type_of_field(const Type *type, const char *field) {
    if (type_is_numeric(type)) return type_basic(type->base, (int)strlen(field), 1);
    EACH (member, type->fields)
        if (same((*member)->name->text, field)) return (*member)->type;
    return &unknown_type;
}

const Type *type_of_element(const Type *type) {
    if (type->base == TYPE_ARRAY) return type->element;
    return type_basic(type->base, type->columns > 1 ? type->rows : 1, 1);
}
