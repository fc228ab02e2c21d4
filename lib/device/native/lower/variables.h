/* Variables, and the parts of them that expressions name. Most are slots, and so SSA values. A long
 * array whose index is not known is read from a table if it is fixed, and else lives in memory. */
#pragma once

#include "device/native/lower/state.h"

/* Part of a variable, or of a value that has no name. */
typedef struct {
    Home home;
    Scalars value; /* if there is no home */
    const Type *type;
    int offset; /* in scalars */
    /* Unless `index` is NULL, the part lies `index` times `stride` further on. */
    Instr *index;
    int stride, length;
    bool swizzled;
    uint8_t swizzle[4];
} Reference;

IrType ir_type_of(const Lowering *l, BaseType base);
/* `numbers` as a constant Node holds them, or NULL for zeros. */
Scalars constant_scalars(const Lowering *l, const Type *type, const double *numbers);

/* With no scalars in `value`, the variable is zero. */
void declare_variable(Lowering *l, const Symbol *symbol, Scalars value);
void zero_variable(Lowering *l, const Symbol *symbol);
/* Adds the variable's slots, if it has any. */
void list_slots(const Lowering *l, const Symbol *symbol, SlotNumbers *slots);
/* Slots for a value that has no name. Returns the first. */
int declare_slots(Lowering *l, Scalars value);
Scalars read_slots(const Lowering *l, int first, int count);
void write_slots(Lowering *l, int first, Scalars value);

Reference variable_reference(const Lowering *l, const Symbol *symbol);
static inline Reference value_reference(Scalars value, const Type *type) {
    return (Reference){.value = value, .type = type};
}
/* Each narrows the reference to the part that the node names. */
void narrow_to_field(Reference *r, const Node *node);
void narrow_to_swizzle(Reference *r, const Node *node);
void narrow_to_element(Lowering *l, Reference *r, Instr *index);

/* Where one of the reference's scalars lies, counted from the start of its variable. */
Instr *address_of(Ir *ir, const Reference *r, int scalar);
Scalars read_reference(Lowering *l, const Reference *r);
void write_reference(Lowering *l, const Reference *r, Scalars value);
