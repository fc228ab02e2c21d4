#include "device/native/lower/variables.h"

#include "base/bounds.h"
#include "device/native/lower/survey.h"

enum {
    LONGEST_SELECTED = 4, /* an unknown index chooses among this many by comparing it with each */
    MOST_SLOTS = 1024     /* for a variable that changes */
};

IrType ir_type_of(const Lowering *l, BaseType base) {
    if (base == TYPE_DOUBLE) decline(l->survey, (Place){0}, "double precision");
    return base == TYPE_FLOAT ? IR_FLOAT : base == TYPE_BOOL ? IR_BOOL : IR_INT;
}

static BaseType base_at(const Type *type, int scalar) {
    if (type->base == TYPE_ARRAY)
        return base_at(type->element, scalar % type_components(type->element));
    EACH (field, type->fields) {
        if (scalar < type_components(field->type)) return base_at(field->type, scalar);
        scalar -= type_components(field->type);
    }
    return type->base;
}

static int words_of(const Lowering *l, const Type *type, int besides) {
    if (type_components(type) > LIMIT_PIXEL_WORDS - besides)
        reject(l->ir->arena, SV_INPUT,
               "the shader's arrays hold more than the limit of %d numbers for each pixel",
               LIMIT_PIXEL_WORDS);
    return type_components(type);
}

Scalars constant_scalars(const Lowering *l, const Type *type, const double *numbers) {
    const Scalars value = scalars_new(l, words_of(l, type, 0));
    for (int i = 0; i < value.count; i++) {
        const BaseType base = base_at(type, i);
        const IrType kind = ir_type_of(l, base);
        const double number = base == TYPE_OPAQUE ? NO_UNIT : numbers ? numbers[i] : 0;
        value.at[i] = kind == IR_FLOAT
                          ? real(l->ir, (float)number)
                          : ir_read(l->ir, IR_CONSTANT, kind, (uint32_t)(int64_t)number, NULL);
    }
    return value;
}

/* ---- Homes ---- */

int declare_slots(Lowering *l, Scalars value) {
    const int first = l->ir->slots.count;
    for (int i = 0; i < value.count; i++) ir_declare(l->ir, value.at[i]);
    return first;
}

Scalars read_slots(const Lowering *l, int first, int count) {
    const Scalars value = scalars_new(l, count);
    for (int i = 0; i < count; i++) value.at[i] = ir_get(l->ir, first + i);
    return value;
}

void write_slots(Lowering *l, int first, Scalars value) {
    for (int i = 0; i < value.count; i++) ir_set(l->ir, first + i, value.at[i]);
}

void list_slots(const Lowering *l, const Symbol *symbol, SlotNumbers *slots) {
    const Home home = l->homes[symbol->id];
    if (!home.owner || home.in_memory) return;
    for (int i = 0, count = type_components(symbol->type); i < count; i++)
        PUSH(l->ir->arena, *slots, home.first + i);
}

static void zero_array(Lowering *l, uint32_t array, int length) {
    Ir *ir = l->ir;
    int counter = ir_declare(ir, integer(ir, 0));
    Block block;
    Loop loop;
    ir_block(ir, &block);
    ir_loop(ir, &loop, (SlotNumbers){&counter, 1, 1});
    Instr *index = ir_get(ir, counter);
    ir_leave_if(ir, &block, opi(ir, IR_IEQ, index, (uint32_t)length));
    ir_store(ir, array, index, integer(ir, 0));
    ir_set(ir, counter, opi(ir, IR_IADD, index, 1));
    ir_end_loop(ir, &loop);
    ir_end_block(ir, &block);
    ir_forget(ir, counter);
}

void zero_variable(Lowering *l, const Symbol *symbol) {
    const Home home = l->homes[symbol->id];
    if (home.in_memory)
        zero_array(l, (uint32_t)home.first, type_components(symbol->type));
    else
        write_slots(l, home.first, constant_scalars(l, symbol->type, NULL));
}

void declare_variable(Lowering *l, const Symbol *symbol, Scalars value) {
    const Survey *survey = l->survey;
    const int id = symbol->id;
    const bool large = type_components(symbol->type) > MOST_SLOTS && survey->changes[id];
    if (!large && !survey->in_memory[id]) {
        if (!value.count) value = constant_scalars(l, symbol->type, NULL);
        l->homes[id] = (Home){symbol, false, declare_slots(l, value)};
        return;
    }
    /* With no recursion, one array serves every time that the declaration runs. */
    if (!l->arrays[id])
        l->arrays[id] = 1 + (int)ir_array(l->ir, words_of(l, symbol->type, l->ir->kernel->planes));
    l->homes[id] = (Home){symbol, true, l->arrays[id] - 1};
    const Reference whole = variable_reference(l, symbol);
    if (value.count)
        write_reference(l, &whole, value);
    else
        zero_variable(l, symbol);
}

/* ---- References ---- */

Reference variable_reference(const Lowering *l, const Symbol *symbol) {
    return (Reference){.home = l->homes[symbol->id], .type = symbol->type};
}

void narrow_to_field(Reference *r, const Node *node) {
    r->offset += type_field_offset(r->type, node->field);
    r->type = node->type;
}

void narrow_to_swizzle(Reference *r, const Node *node) {
    const Reference outer = *r;
    for (int i = 0; i < node->type->rows; i++)
        r->swizzle[i] = outer.swizzled ? outer.swizzle[node->swizzle[i]] : node->swizzle[i];
    r->swizzled = true;
    r->type = node->type;
}

/* The component that an index into a swizzle stands for. Returns how many there may be. */
static int unswizzle(Ir *ir, Reference *r, Instr **index) {
    Instr *chosen = integer(ir, r->swizzle[0]);
    int length = r->swizzle[0] + 1;
    for (int i = 1; i < r->type->rows; i++) {
        chosen =
            choose(ir, opi(ir, IR_IEQ, *index, (uint32_t)i), integer(ir, r->swizzle[i]), chosen);
        length = MAX(length, r->swizzle[i] + 1);
    }
    r->swizzled = false;
    *index = chosen;
    return length;
}

void narrow_to_element(Lowering *l, Reference *r, Instr *index) {
    Ir *ir = l->ir;
    int length = type_length(r->type);
    index = opi(ir, IR_IMIN, opi(ir, IR_IMAX, index, 0), (uint32_t)length - 1);
    if (r->swizzled) length = unswizzle(ir, r, &index);
    r->type = type_of_element(r->type);
    const int stride = type_components(r->type);
    if (is_constant(index)) {
        r->offset += (int)index->number * stride;
    } else if (!r->index) {
        r->index = index;
        r->stride = stride;
        r->length = length;
    } else {
        Instr *outer = opi(ir, IR_IMUL, r->index, (uint32_t)r->stride);
        r->index = op2(ir, IR_IADD, outer, opi(ir, IR_IMUL, index, (uint32_t)stride));
        r->length = (r->length - 1) * r->stride + (length - 1) * stride + 1;
        r->stride = 1;
    }
}

static int offset_of(const Reference *r, int scalar) {
    return r->offset + (r->swizzled ? r->swizzle[scalar] : scalar);
}

Instr *address_of(Ir *ir, const Reference *r, int scalar) {
    Instr *offset = integer(ir, offset_of(r, scalar));
    return r->index ? op2(ir, IR_IADD, opi(ir, IR_IMUL, r->index, (uint32_t)r->stride), offset)
                    : offset;
}

/* The scalar, as it would be for this value of the index. */
static Instr *candidate(const Lowering *l, const Reference *r, int scalar, int index) {
    const int at = offset_of(r, scalar) + index * r->stride;
    return r->home.owner ? ir_get(l->ir, r->home.first + at) : r->value.at[at];
}

/* Returns true if the kernel is to be lowered again, with the variable in memory. */
static bool move_to_memory(Lowering *l, const Reference *r) {
    if (r->length <= LONGEST_SELECTED || !r->home.owner || !l->may_move_arrays) return false;
    l->survey->in_memory[r->home.owner->id] = true;
    return l->moved_arrays = true;
}

/* Between two indices, the steps may land on members of other types, which are never chosen. */
static Instr *read_indexed_slots(Lowering *l, const Reference *r, int scalar) {
    Ir *ir = l->ir;
    if (l->candidates.count < r->length) l->candidates = scalars_new(l, r->length);
    Instr **items = l->candidates.at;
    bool fixed = true;
    for (int i = 0; i < r->length; i++) {
        Instr *item = candidate(l, r, scalar, i);
        items[i] = i && item->type != items[0]->type ? items[0] : item;
        fixed &= is_fixed(items[i]);
    }
    if (fixed && r->length > LONGEST_SELECTED) return ir_table(ir, items, r->length, r->index);
    if (move_to_memory(l, r)) return ir_read(ir, IR_INPUT, items[0]->type, PLANE_X, NULL);
    Instr *chosen = items[0];
    for (int i = 1; i < r->length; i++)
        chosen = choose(ir, opi(ir, IR_IEQ, r->index, (uint32_t)i), items[i], chosen);
    return chosen;
}

Scalars read_reference(Lowering *l, const Reference *r) {
    if (!r->home.owner && !r->index && !r->swizzled)
        return (Scalars){r->value.at + r->offset, MIN(r->value.count, type_components(r->type))};
    const Scalars value = scalars_new(l, type_components(r->type));
    for (int i = 0; i < value.count; i++)
        value.at[i] = r->home.in_memory ? ir_load(l->ir, ir_type_of(l, base_at(r->type, i)),
                                                  (uint32_t)r->home.first, address_of(l->ir, r, i))
                      : r->index        ? read_indexed_slots(l, r, i)
                                        : candidate(l, r, i, 0);
    return value;
}

static void write_indexed_slots(Lowering *l, const Reference *r, int scalar, Instr *value) {
    Ir *ir = l->ir;
    for (int i = 0; i < r->length; i++) {
        const int slot = r->home.first + offset_of(r, scalar) + i * r->stride;
        if (ir_get(ir, slot)->type != value->type) continue;
        ir_set(ir, slot,
               choose(ir, opi(ir, IR_IEQ, r->index, (uint32_t)i), value, ir_get(ir, slot)));
    }
}

void write_reference(Lowering *l, const Reference *r, Scalars value) {
    if (!r->home.owner) decline(l->survey, (Place){0}, "a write to what is not a variable");
    if (r->index && !r->home.in_memory && move_to_memory(l, r)) return;
    for (int i = 0; i < value.count; i++) {
        if (r->home.in_memory)
            ir_store(l->ir, (uint32_t)r->home.first, address_of(l->ir, r, i), value.at[i]);
        else if (r->index)
            write_indexed_slots(l, r, i, value.at[i]);
        else
            ir_set(l->ir, r->home.first + offset_of(r, i), value.at[i]);
    }
}
