#include "device/native/ir/build.h"

#include <math.h>

Instr *ir_new(Ir *ir, IrOp op, IrType type) {
    Instr *instr = NEW(ir->arena, Instr);
    *instr = (Instr){
        .op = op, .type = type, .rate = RATE_GANG, .id = ir->kernel->instr_count++, .tag = ir->tag};
    return instr;
}

void ir_append(Ir *ir, Region *region, Instr *instr) {
    *(region->last ? &region->last->next : &region->first) = instr;
    region->last = instr;
    instr->region = region;
    ir->emitted += op_rows[instr->op].cost;
}

/* ---- Twins ---- */

static Instr **twin_place(const Ir *ir, const Instr *wanted) {
    uint64_t hash = (uint64_t)wanted->number << 16 | wanted->op << 2 | wanted->type;
    for (int i = 0; i < 3 && wanted->args[i]; i++)
        hash = hash * 0x9e3779b97f4a7c15U + (uint64_t)wanted->args[i]->id;
    hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U >> 32;
    for (;; hash++) {
        Instr **place = &ir->twins[hash & (uint64_t)(ir->twin_capacity - 1)];
        const Instr *found = *place;
        if (!found || (found->op == wanted->op && found->type == wanted->type &&
                       found->number == wanted->number &&
                       !memcmp(found->args, wanted->args, sizeof found->args)))
            return place;
    }
}

static void make_room_for_twin(Ir *ir) {
    if (2 * ir->twin_count < ir->twin_capacity) return;
    Instr **old = ir->twins;
    const int old_capacity = ir->twin_capacity;
    ir->twin_capacity = MAX(1024, 4 * old_capacity);
    ir->twins = NEW_ARRAY(ir->arena, Instr *, ir->twin_capacity);
    for (int i = 0; i < old_capacity; i++)
        if (old[i]) *twin_place(ir, old[i]) = old[i];
}

static Instr *place(Ir *ir, const Instr *wanted) {
    make_room_for_twin(ir);
    Instr **twin = twin_place(ir, wanted);
    if (*twin && (is_fixed(*twin) ||
                  ((*twin)->region->open && (*twin)->region->routine == ir->region->routine)))
        return *twin;
    ir->twin_count += !*twin;
    Instr *instr = *twin = ir_new(ir, wanted->op, wanted->type);
    instr->number = wanted->number;
    bool fixed = instr->op != IR_ARGUMENT && instr->op != IR_INPUT;
    int loops = 0;
    for (int i = 0; i < 3 && wanted->args[i]; i++) {
        const Instr *arg = instr->args[i] = wanted->args[i];
        fixed &= is_fixed(arg);
        if (!is_fixed(arg)) loops = MAX(loops, arg->region->loops);
    }
    if (is_constant(instr)) {
        instr->rate = RATE_CONSTANT;
    } else if (fixed) {
        instr->rate = RATE_FRAME;
        PUSH(ir->arena, ir->kernel->setup, instr);
    } else {
        ir_append(ir,
                  loops < ir->region->loops ? ir->preheaders.at[ir->routine_preheaders + loops]
                                            : ir->region,
                  instr);
    }
    return instr;
}

/* ---- Folding ---- */

static bool is_bits(const Instr *value, uint32_t number) {
    return is_constant(value) && value->number == number;
}

static bool is_real(const Instr *value, float number) {
    return is_constant(value) && constant_of(value).f == number;
}

static bool is_power_of_two(const Instr *value) {
    int exponent = 0;
    return is_constant(value) && fabsf(frexpf(constant_of(value).f, &exponent)) == 0.5F &&
           abs(exponent) < 100;
}

static bool is_exact_product(const Ir *ir, const Instr *value) {
    return value->op == IR_MUL && is_power_of_two(value->args[1]) && !is_fixed(value) &&
           value->region->loops == ir->region->loops;
}

/* Doubling and halving do not round, so fusing one with a sum changes nothing. */
static Instr *fused_sum(Ir *ir, IrOp op, Instr *a, Instr *b) {
    if (is_exact_product(ir, b))
        return fused(ir, b->args[0], op == IR_SUB ? op1(ir, IR_NEG, b->args[1]) : b->args[1], a);
    if (!is_exact_product(ir, a)) return NULL;
    return fused(ir, a->args[0], a->args[1], op == IR_SUB ? op1(ir, IR_NEG, b) : b);
}

static Instr *simpler_select(Ir *ir, Instr *condition, Instr *yes, Instr *no) {
    if (is_constant(condition)) return condition->number ? yes : no;
    if (yes == no) return yes;
    if (condition->op == IR_NOT) return choose(ir, condition->args[0], no, yes);
    if (yes->type != IR_BOOL) return NULL;
    return op2(ir, IR_OR, op2(ir, IR_AND, condition, yes),
               op2(ir, IR_AND, op1(ir, IR_NOT, condition), no));
}

static Instr *simpler_logic(IrOp op, Instr *a, Instr *b) {
    const uint32_t all = a->type == IR_BOOL ? 1 : UINT32_MAX;
    if (a == b || is_bits(b, op == IR_AND ? all : 0)) return a;
    return is_bits(b, op == IR_AND ? 0 : all) ? b : NULL;
}

/* Whether `a` is the same bound again, or a tighter one. Indices are often clamped twice. */
static bool is_bounded(IrOp op, const Instr *a, const Instr *bound) {
    if (!is_constant(bound) || (a->op != IR_IMIN && a->op != IR_IMAX) || !is_constant(a->args[1]))
        return false;
    const Word own = constant_of(a->args[1]);
    if (op_evaluate(op, own, constant_of(bound), own).u != own.u) return false;
    return a->op == op || is_bounded(op, a->args[0], bound);
}

static Instr *simpler_unary(Ir *ir, IrOp op, Instr *a) {
    switch (op) {
    case IR_NEG:
    case IR_NOT: return a->op == op ? a->args[0] : NULL;
    case IR_ABS: return a->op == IR_ABS ? a : a->op == IR_NEG ? op1(ir, op, a->args[0]) : NULL;
    case IR_AS_INT: return a->op == IR_AS_FLOAT ? a->args[0] : NULL;
    case IR_AS_FLOAT: return a->op == IR_AS_INT ? a->args[0] : NULL;
    default: return NULL;
    }
}

/* A constant operand of an operation that commutes is `b`. As in drivers, adding a constant zero
 * does nothing, and multiplying by it gives zero even for a NaN. */
static Instr *simpler(Ir *ir, IrOp op, Instr *a, Instr *b, Instr *c) {
    if (!b) return simpler_unary(ir, op, a);
    if (c) return op == IR_SELECT ? simpler_select(ir, a, b, c) : NULL;
    switch (op) {
    case IR_ADD:
    case IR_SUB: return is_real(b, 0) ? a : fused_sum(ir, op, a, b);
    case IR_MUL:
        return is_real(b, 1) ? a : is_real(b, 0) ? b : is_real(b, -1) ? op1(ir, IR_NEG, a) : NULL;
    case IR_DIV: return is_power_of_two(b) ? opf(ir, IR_MUL, a, 1 / constant_of(b).f) : NULL;
    case IR_IADD:
    case IR_ISUB:
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
    case IR_XOR: return is_bits(b, 0) ? a : NULL;
    case IR_IMUL: return is_bits(b, 1) ? a : is_bits(b, 0) ? b : NULL;
    case IR_IMIN:
    case IR_IMAX: return is_bounded(op, a, b) ? a : NULL;
    case IR_AND:
    case IR_OR: return simpler_logic(op, a, b);
    default: return NULL;
    }
}

/* Arithmetic on a choice between two constants is another such choice. */
static Instr *through_choice(Ir *ir, IrOp op, const Instr *a, Instr *b) {
    if (op == IR_SELECT || op == IR_FMA || a->op != IR_SELECT || !is_constant(a->args[1]) ||
        !is_constant(a->args[2]) || (b && !is_constant(b)))
        return NULL;
    return choose(ir, a->args[0], op2(ir, op, a->args[1], b), op2(ir, op, a->args[2], b));
}

static Word word_or_zero(const Instr *value) { return value ? constant_of(value) : (Word){0}; }

Instr *ir_op(Ir *ir, IrOp op, Instr *a, Instr *b, Instr *c) {
    const OpRow *row = &op_rows[op];
    const IrType type = row->result != IR_AS_LAST ? row->result : (b ? b : a)->type;
    if (is_constant(a) && (!b || is_constant(b)) && (!c || is_constant(c)))
        return ir_read(ir, IR_CONSTANT, type,
                       op_evaluate(op, constant_of(a), word_or_zero(b), word_or_zero(c)).u, NULL);
    if (b && row->commutes && (is_constant(a) || (!is_constant(b) && a->id > b->id)) &&
        !(is_constant(a) && is_constant(b)))
        return ir_op(ir, op, b, a, c);
    Instr *instead = through_choice(ir, op, a, b);
    if (!instead) instead = simpler(ir, op, a, b, c);
    return instead ? instead : place(ir, &(Instr){.op = op, .type = type, .args = {a, b, c}});
}

Instr *ir_read(Ir *ir, IrOp op, IrType type, uint32_t number, Instr *index) {
    if (op == IR_QUAD && is_fixed(index)) return index;
    return place(ir, &(Instr){.op = op, .type = type, .number = number, .args = {index}});
}

Instr *real(Ir *ir, float value) {
    Word word = {.f = value};
    if (!(word.u & 0x7f800000U)) word.u &= 0x80000000U;
    return ir_read(ir, IR_CONSTANT, IR_FLOAT, word.u, NULL);
}

Instr *ir_table(Ir *ir, Instr *const *items, int count, Instr *index) {
    if (is_constant(index)) return items[MIN(index->number, (uint32_t)count - 1)];
    Kernel *kernel = ir->kernel;
    const size_t size = (size_t)count * sizeof *items;
    int number = 0;
    while (number < kernel->tables.count &&
           (kernel->tables.at[number].items.count != count ||
            memcmp(kernel->tables.at[number].items.at, items, size) != 0))
        number++;
    if (number == kernel->tables.count)
        PUSH(ir->arena, kernel->tables,
             (Table){{memcpy(arena_alloc(ir->arena, size), items, size), count, count}, -1});
    return ir_read(ir, IR_TABLE, items[0]->type, (uint32_t)number, index);
}

/* ---- Memory ---- */

uint32_t ir_array(Ir *ir, int length) {
    Kernel *kernel = ir->kernel;
    PUSH(ir->arena, kernel->arrays, (Array){kernel->planes, length});
    kernel->planes += length;
    return (uint32_t)kernel->arrays.count - 1;
}

static Instr *in_order(Ir *ir, IrOp op, IrType type, uint32_t number, Instr *a, Instr *b) {
    Instr *instr = ir_new(ir, op, type);
    instr->number = number;
    instr->args[0] = a;
    instr->args[1] = b;
    ir_append(ir, ir->region, instr);
    return instr;
}

Instr *ir_load(Ir *ir, IrType type, uint32_t array, Instr *index) {
    return in_order(ir, IR_LOAD, type, array, index, NULL);
}

void ir_store(Ir *ir, uint32_t array, Instr *index, Instr *value) {
    in_order(ir, IR_STORE, value->type, array, index, value);
}

void ir_output(Ir *ir, Plane plane, Instr *value) {
    in_order(ir, IR_OUTPUT, value->type, plane, value, NULL);
}
