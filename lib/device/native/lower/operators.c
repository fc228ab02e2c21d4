#include "device/native/lower/operators.h"

#include "device/native/lower/variables.h"
#include "device/native/maths/integers.h"
#include "device/native/maths/reals.h"

static Instr *equal_scalars(Ir *ir, Instr *a, Instr *b) {
    if (a->type == IR_BOOL) return op1(ir, IR_NOT, op2(ir, IR_XOR, a, b));
    return op2(ir, a->type == IR_FLOAT ? IR_EQ : IR_IEQ, a, b);
}

Instr *convert_scalar(const Lowering *l, Instr *value, BaseType from, BaseType to) {
    Ir *ir = l->ir;
    const IrType type = ir_type_of(l, to);
    if (type == value->type) return value;
    if (to == TYPE_BOOL) return op1(ir, IR_NOT, equal_scalars(ir, value, zero_of(ir, value->type)));
    if (from == TYPE_BOOL)
        return choose(ir, value, to == TYPE_FLOAT ? real(ir, 1) : integer(ir, 1),
                      zero_of(ir, type));
    if (to == TYPE_FLOAT) return op1(ir, from == TYPE_UINT ? IR_FROM_UINT : IR_FROM_INT, value);
    return to == TYPE_UINT ? real_to_uint(ir, value) : op1(ir, IR_TO_INT, value);
}

Scalars convert_scalars(const Lowering *l, Scalars value, BaseType from, BaseType to) {
    const Scalars result = scalars_new(l, value.count);
    for (int i = 0; i < value.count; i++) result.at[i] = convert_scalar(l, value.at[i], from, to);
    return result;
}

Instr *binary_scalar(const Lowering *l, Operator op, BaseType base, Instr *a, Instr *b) {
    Ir *ir = l->ir;
    const bool floats = base == TYPE_FLOAT, is_signed = base == TYPE_INT;
    switch (op) {
    case OP_ADD: return op2(ir, floats ? IR_ADD : IR_IADD, a, b);
    case OP_SUBTRACT: return op2(ir, floats ? IR_SUB : IR_ISUB, a, b);
    case OP_MULTIPLY: return op2(ir, floats ? IR_MUL : IR_IMUL, a, b);
    case OP_DIVIDE: return op2(ir, floats ? IR_DIV : is_signed ? IR_IDIV : IR_UDIV, a, b);
    case OP_REMAINDER: return int_remainder(ir, a, b, is_signed);
    case OP_SHIFT_LEFT: return op2(ir, IR_SHL, a, b);
    case OP_SHIFT_RIGHT: return op2(ir, is_signed ? IR_SAR : IR_SHR, a, b);
    case OP_BIT_AND: return op2(ir, IR_AND, a, b);
    case OP_BIT_OR: return op2(ir, IR_OR, a, b);
    case OP_EQUAL: return equal_scalars(ir, a, b);
    case OP_NOT_EQUAL: return op1(ir, IR_NOT, equal_scalars(ir, a, b));
    case OP_LESS: return op2(ir, floats ? IR_LT : is_signed ? IR_ILT : IR_ULT, a, b);
    case OP_GREATER: return binary_scalar(l, OP_LESS, base, b, a);
    case OP_LESS_EQUAL:
        return floats ? op2(ir, IR_LE, a, b)
                      : op1(ir, IR_NOT, binary_scalar(l, OP_LESS, base, b, a));
    case OP_GREATER_EQUAL: return binary_scalar(l, OP_LESS_EQUAL, base, b, a);
    default: return op2(ir, IR_XOR, a, b); /* ^ and ^^ */
    }
}

/* From the last component back, as llvmpipe does. The prelude has dot() in a browser's order. */
Instr *dot_product(Ir *ir, Instr *const *a, Instr *const *b, int count) {
    Instr *sum = real(ir, 0);
    while (count--) sum = add(ir, sum, mul(ir, a[count], b[count]));
    return sum;
}

Scalars apply_unary(const Lowering *l, const Node *node, Scalars a) {
    Ir *ir = l->ir;
    const Scalars result = scalars_new(l, a.count);
    const BaseType base = node->type->base;
    for (int i = 0; i < a.count; i++) {
        Instr *x = a.at[i], *one = convert_scalar(l, integer(ir, 1), TYPE_INT, base);
        switch (node->op) {
        case OP_NEGATE:
            x = base == TYPE_FLOAT ? op1(ir, IR_NEG, x) : op2(ir, IR_ISUB, integer(ir, 0), x);
            break;
        case OP_NOT: x = op1(ir, IR_NOT, x); break;
        case OP_BIT_NOT: x = opi(ir, IR_XOR, x, ~0U); break;
        case OP_INCREMENT: x = binary_scalar(l, OP_ADD, base, x, one); break;
        case OP_DECREMENT: x = binary_scalar(l, OP_SUBTRACT, base, x, one); break;
        default: break;
        }
        result.at[i] = x;
    }
    return result;
}

static Scalars matrix_product(const Lowering *l, const Node *node, Scalars a, Scalars b) {
    Ir *ir = l->ir;
    const int inner = node->b->type->rows, rows = a.count / inner;
    const Scalars result = scalars_new(l, rows * node->b->type->columns);
    for (int i = 0; i < result.count; i++) {
        Instr *const *column = b.at + i / rows * inner;
        if (rows == 1) {
            result.at[i] = dot_product(ir, a.at, column, inner);
            continue;
        }
        result.at[i] = real(ir, 0);
        for (int k = 0; k < inner; k++)
            result.at[i] = add(ir, result.at[i], mul(ir, a.at[k * rows + i % rows], column[k]));
    }
    return result;
}

Scalars apply_binary(const Lowering *l, const Node *node, Scalars a, Scalars b) {
    Ir *ir = l->ir;
    if (is_matrix_product(node)) return matrix_product(l, node, a, b);
    if (node->op == OP_EQUAL || node->op == OP_NOT_EQUAL) {
        Instr *all = truth(ir, true);
        for (int i = 0; i < a.count; i++)
            all = op2(ir, IR_AND, all, equal_scalars(ir, a.at[i], b.at[i]));
        return scalar(l, node->op == OP_EQUAL ? all : op1(ir, IR_NOT, all));
    }
    const Scalars result = scalars_new(l, MAX(a.count, b.count));
    for (int i = 0; i < result.count; i++)
        result.at[i] =
            binary_scalar(l, node->op, node->a->type->base, component(a, i), component(b, i));
    return result;
}

/* From a scalar, which goes on the diagonal, or from a matrix of any size. */
static void fill_matrix(const Lowering *l, const Node *node, Scalars from, Scalars result) {
    const Type *given = node->a->type;
    for (int i = 0; i < result.count; i++) {
        const int column = i / node->type->rows, row = i % node->type->rows;
        if (from.count == 1)
            result.at[i] = row == column ? from.at[0] : real(l->ir, 0);
        else if (column < given->columns && row < given->rows)
            result.at[i] = from.at[column * given->rows + row];
        else
            result.at[i] = real(l->ir, row == column ? 1.0F : 0.0F);
    }
}

Scalars construct(const Lowering *l, const Node *node, const Scalars *arguments) {
    const Type *type = node->type;
    const Scalars result = scalars_new(l, type_components(type));
    int filled = 0;
    for (const Node *argument = node->a; argument; argument = argument->next) {
        Scalars part = *arguments++;
        if (type_is_numeric(type))
            part = convert_scalars(l, part, argument->type->base, type->base);
        if (type->columns > 1 && !node->a->next &&
            (part.count == 1 || argument->type->columns > 1)) {
            fill_matrix(l, node, part, result);
            return result;
        }
        for (int i = 0; i < part.count && filled < result.count; i++)
            result.at[filled++] = part.at[i];
    }
    while (filled < result.count) result.at[filled++] = result.at[0];
    return result;
}
