#include "device/native/lower/geometry.h"

#include "device/native/lower/operators.h"
#include "device/native/maths/reals.h"

static Instr *dot(Ir *ir, Scalars a, Scalars b) { return dot_product(ir, a.at, b.at, a.count); }

static Scalars each_pair(const Lowering *l, IrOp op, Scalars a, Scalars b) {
    const Scalars result = scalars_new(l, a.count);
    for (int i = 0; i < a.count; i++) result.at[i] = op2(l->ir, op, a.at[i], component(b, i));
    return result;
}

static Scalars scaled(const Lowering *l, Scalars a, Instr *by) {
    return each_pair(l, IR_MUL, a, scalar(l, by));
}

static Instr *length(Ir *ir, Scalars a) {
    return a.count == 1 ? op1(ir, IR_ABS, a.at[0]) : op1(ir, IR_SQRT, dot(ir, a, a));
}

static Scalars cross(const Lowering *l, Scalars a, Scalars b) {
    const Scalars result = scalars_new(l, 3);
    for (int i = 0; i < 3; i++) {
        Instr *forward = mul(l->ir, a.at[(i + 1) % 3], b.at[(i + 2) % 3]);
        result.at[i] = sub(l->ir, forward, mul(l->ir, a.at[(i + 2) % 3], b.at[(i + 1) % 3]));
    }
    return result;
}

static Scalars refract(const Lowering *l, Scalars ray, Scalars normal, Instr *ratio) {
    Ir *ir = l->ir;
    Instr *one = real(ir, 1), *cosine = dot(ir, normal, ray);
    Instr *sine_squared = sub(ir, one, mul(ir, cosine, cosine));
    Instr *inside = sub(ir, one, mul(ir, ratio, mul(ir, ratio, sine_squared)));
    Instr *root = op1(ir, IR_SQRT, inside);
    const Scalars bend = scaled(l, normal, add(ir, mul(ir, ratio, cosine), root));
    const Scalars result = each_pair(l, IR_SUB, scaled(l, ray, ratio), bend);
    for (int i = 0; i < result.count; i++)
        result.at[i] = choose(ir, opf(ir, IR_LT, inside, 0), real(ir, 0), result.at[i]);
    return result;
}

/* The determinant of the rows and columns whose bits are set, expanded along the first column. */
static Instr *minor(Ir *ir, Scalars matrix, int side, unsigned rows, unsigned columns) {
    if (!columns) return real(ir, 1);
    const int column = __builtin_ctz(columns);
    Instr *sum = real(ir, 0);
    for (int row = 0, terms = 0; row < side; row++) {
        if (!(rows >> row & 1)) continue;
        Instr *rest = minor(ir, matrix, side, rows & ~(1U << row), columns & (columns - 1));
        sum = op2(ir, terms++ % 2 ? IR_SUB : IR_ADD, sum,
                  mul(ir, matrix.at[column * side + row], rest));
    }
    return sum;
}

static Instr *determinant(Ir *ir, Scalars matrix, int side) {
    return minor(ir, matrix, side, (1U << side) - 1, (1U << side) - 1);
}

static Scalars inverse(const Lowering *l, Scalars matrix, int side) {
    Ir *ir = l->ir;
    const unsigned all = (1U << side) - 1;
    const Scalars adjugate = scalars_new(l, matrix.count);
    for (int i = 0; i < adjugate.count; i++) {
        const int column = i / side, row = i % side;
        Instr *part = minor(ir, matrix, side, all & ~(1U << column), all & ~(1U << row));
        adjugate.at[i] = (row + column) % 2 ? op1(ir, IR_NEG, part) : part;
    }
    return each_pair(l, IR_DIV, adjugate, scalar(l, determinant(ir, matrix, side)));
}

static Scalars rearranged(const Lowering *l, const Node *node, const Scalars *arguments) {
    const int rows = node->type->rows, columns = node->type->columns;
    const Scalars result = scalars_new(l, rows * columns);
    for (int i = 0; i < result.count; i++)
        result.at[i] = node->builtin == BUILTIN_TRANSPOSE
                           ? arguments[0].at[i % rows * columns + i / rows]
                           : mul(l->ir, arguments[0].at[i % rows], arguments[1].at[i / rows]);
    return result;
}

static Instr *reduced(Ir *ir, IrOp op, Scalars a) {
    Instr *result = a.at[0];
    for (int i = 1; i < a.count; i++) result = op2(ir, op, result, a.at[i]);
    return result;
}

Scalars call_geometric(const Lowering *l, const Node *node, const Scalars *arguments) {
    Ir *ir = l->ir;
    const Scalars a = arguments[0], *b = arguments + 1;
    switch (node->builtin) {
    case BUILTIN_LENGTH: return scalar(l, length(ir, a));
    case BUILTIN_DISTANCE: return scalar(l, length(ir, each_pair(l, IR_SUB, a, *b)));
    case BUILTIN_DOT: return scalar(l, dot(ir, a, *b));
    case BUILTIN_CROSS: return cross(l, a, *b);
    case BUILTIN_NORMALIZE:
        return a.count == 1 ? scalar(l, real_sign(ir, a.at[0]))
                            : scaled(l, a, real_inverse_sqrt(ir, dot(ir, a, a)));
    case BUILTIN_FACEFORWARD:
        return scaled(
            l, a,
            choose(ir, opf(ir, IR_LT, dot(ir, arguments[2], *b), 0), real(ir, 1), real(ir, -1)));
    case BUILTIN_REFLECT:
        return each_pair(l, IR_SUB, a, scaled(l, *b, opf(ir, IR_MUL, dot(ir, *b, a), 2)));
    case BUILTIN_REFRACT: return refract(l, a, *b, arguments[2].at[0]);
    case BUILTIN_OUTER_PRODUCT:
    case BUILTIN_TRANSPOSE: return rearranged(l, node, arguments);
    case BUILTIN_DETERMINANT: return scalar(l, determinant(ir, a, node->a->type->rows));
    case BUILTIN_INVERSE: return inverse(l, a, node->type->rows);
    case BUILTIN_ANY: return scalar(l, reduced(ir, IR_OR, a));
    case BUILTIN_ALL: return scalar(l, reduced(ir, IR_AND, a));
    default: return (Scalars){0};
    }
}
