/* GLSL's types. They never change once made, so trees share them. */
#pragma once

#include "glsl/preprocess/token.h"
#include "glsl/syntax/basics.h"

typedef struct Type Type;

typedef struct {
    const char *name, *printed;
    const Type *type;
    Place place;
} StructField;

typedef enum {
    SAMPLER_1D,
    SAMPLER_2D,
    SAMPLER_3D,
    SAMPLER_CUBE,
    SAMPLER_RECTANGLE,
    SAMPLER_BUFFER,
    SAMPLER_MULTISAMPLE
} SamplerShape;

typedef struct {
    SamplerShape shape;
    BaseType texel; /* TYPE_FLOAT, TYPE_INT or TYPE_UINT */
    bool layered, shadow;
} SamplerKind;

struct Type {
    BaseType base;
    int rows, columns; /* a scalar is 1 by 1, and a vector has one column; 0 for aggregates */
    const char *name;  /* as printed; for an array, its innermost element's */

    const Type *element;     /* of an array */
    const struct Node *size; /* the length as written, where `length` is 0; may be NULL */
    int length;              /* of an array; 0 only in a tree that is not fully typed */

    SamplerKind sampler;

    LIST(StructField) fields;    /* of a struct */
    const struct Symbol *symbol; /* that names a struct */
};

extern const Type unknown_type;

/* Teaches `names` the built-in types. */
void types_install(Names *names);
/* A scalar, vector or matrix; &unknown_type if GLSL has none such. */
const Type *type_basic(BaseType base, int rows, int columns);
const Type *type_scalar(BaseType base);
const Type *type_void(void);
const Type *type_array(Arena *arena, const Type *element, int length, const struct Node *size);
/* `type`, with any array lengths that it leaves open taken from `model`. */
const Type *type_sized_like(Arena *arena, const Type *type, const Type *model);

/* A scalar, vector or matrix, of bools too. */
bool type_is_numeric(const Type *type);
bool type_is_integer(const Type *type);
bool type_is_scalar(const Type *type);
/* Whether the type is known, with all its lengths. */
bool type_is_complete(const Type *type);
bool types_equal(const Type *a, const Type *b);
/* Whether `from` is `to`, or turns into it implicitly. */
bool type_converts(const Type *from, const Type *to);

/* How many elements, columns or components [] chooses among; and the type of each. */
int type_length(const Type *type);
const Type *type_of_element(const Type *type);
/* How many scalars a value holds, a sampler counting as one. At most INT32_MAX. */
int type_components(const Type *type);
/* How many scalars of a struct come before this field. */
int type_field_offset(const Type *type, int field);
